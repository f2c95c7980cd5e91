package dev.duewheel;

import java.util.Optional;

/**
 * What came of one command.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface Result {
  /**
   * Returns the deadline as the command left it.
   *
   * @throws DuewheelException the {@link #error}, if the command was refused
   */
  Deadline deadline();

  /** Tells whether the command made a new deadline or generation, and was no repeat. */
  boolean created();

  /** Returns why the command was refused, if it was. */
  Optional<DuewheelException> error();
}

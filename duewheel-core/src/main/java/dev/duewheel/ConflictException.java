package dev.duewheel;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The command does not fit the current state, and changed nothing. */
public sealed class ConflictException extends DuewheelException permits StaleVersionException {
  private final transient @Nullable Deadline deadline;

  /** Reports a conflict with a deadline, or, given null, with something else. */
  public ConflictException(String message, @Nullable Deadline deadline) {
    super(message, null);
    this.deadline = deadline;
  }

  /** Returns the deadline as it stood when the command was refused. */
  public final Optional<Deadline> deadline() {
    return Optional.ofNullable(deadline);
  }
}

package dev.duewheel;

import org.jspecify.annotations.Nullable;

/** The deadline is not at the version that the command expected. */
public final class StaleVersionException extends ConflictException {
  /** Reports that the deadline is not at {@code expected}; null means that there is none. */
  public StaleVersionException(long expected, @Nullable Deadline deadline) {
    super(
        "version: expected "
            + expected
            + (deadline == null
                ? ", but the deadline does not exist"
                : ", but the deadline is at " + deadline.version()),
        deadline);
  }
}

package dev.duewheel;

/** A value was refused, and nothing changed. The message reads {@code field: cause}. */
public sealed class InvalidInputException extends DuewheelException permits TooLargeException {
  /** Refuses the value of {@code field}; {@code cause} says what is wrong and what to do. */
  public InvalidInputException(String field, String cause) {
    super(field + ": " + cause, null);
  }
}

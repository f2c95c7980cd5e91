package dev.duewheel;

/** A value was refused for its size alone, and nothing changed. */
public final class TooLargeException extends InvalidInputException {
  /** Refuses the value of {@code field}; {@code cause} gives the limit and what to do. */
  public TooLargeException(String field, String cause) {
    super(field, cause);
  }
}

package dev.duewheel;

import org.jspecify.annotations.Nullable;

/**
 * The engine is overloaded or closed, or its store is away. Try again later.
 *
 * <p>If the connection broke during a commit, the command may have taken effect. Every command is
 * safe to repeat, except that extend and replace need an {@link Command#idempotencyKey}, and that
 * {@link Schedules#trigger} fires each time.
 */
public final class UnavailableException extends DuewheelException {
  /** Reports why the engine cannot serve now. */
  public UnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

package dev.duewheel;

import org.jspecify.annotations.Nullable;

/** The root of every failure that Duewheel reports. The message names the cause. */
public abstract class DuewheelException extends RuntimeException {
  DuewheelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

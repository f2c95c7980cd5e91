package dev.duewheel;

import org.jspecify.annotations.Nullable;

/**
 * The store cannot be used as it is set up: it is in use by another process, is not a Duewheel
 * store, or has a schema that this release does not know. Trying again does not help.
 */
public final class StoreException extends DuewheelException {
  /** Reports what is wrong with the store and what to do. */
  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

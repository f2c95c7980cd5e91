package dev.duewheel.internal.transfer;

import org.jspecify.annotations.Nullable;

/** The lines of a text. */
public interface TextLines {
  /** Returns null after the last. */
  @Nullable String next();

  /** Returns the number of the line that was read last, from 1. */
  long number();
}

package dev.duewheel;

import dev.duewheel.internal.rules.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list to read.
 *
 * @param limit the most items to return, from 1 to 1,000
 * @param cursor the {@link Page#next} of the page before, or null for the first
 */
public record PageRequest(int limit, @Nullable String cursor) {
  /** The first 100 items. */
  public static final PageRequest FIRST = new PageRequest(100, null);

  /** Checks the limit. */
  public PageRequest {
    Limits.requireCount("limit", limit, Limits.MAX_PAGE);
  }

  /** Returns a request of the same size for the page that a cursor names. */
  public PageRequest after(String cursor) {
    return new PageRequest(limit, cursor);
  }
}

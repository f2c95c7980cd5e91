package dev.duewheel;

import dev.duewheel.internal.store.DeadlineFilter;
import java.time.Instant;

/**
 * Which deadlines to list. It is immutable: each filter returns a new query.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface DeadlineQuery {
  /** Returns a query for the first 100 deadlines, in the order of their keys' UTF-8 bytes. */
  static DeadlineQuery all() {
    return DeadlineFilter.ALL;
  }

  /** Takes only deadlines in this state. */
  DeadlineQuery state(DeadlineState state);

  /** Takes only deadlines with this topic. */
  DeadlineQuery topic(String topic);

  /** Takes only keys that start with this text. No character is a wildcard. */
  DeadlineQuery prefix(String prefix);

  /** Takes only deadlines whose {@code dueAt} is before this instant. */
  DeadlineQuery dueBefore(Instant dueBefore);

  /**
   * Orders by time, not by key: open deadlines by their next checkpoint or reminder, soonest first,
   * and others by when they last changed, latest first. It needs a {@link #state}. A deadline that
   * changes between pages can be listed twice or not at all.
   */
  DeadlineQuery byTime();

  /** Says which page to read. */
  DeadlineQuery page(PageRequest page);
}

package dev.duewheel.internal.transfer;

import dev.duewheel.DeadlineState;
import java.util.EnumMap;
import java.util.Map;

/** What an import did, or would do. */
public final class Tally {
  /** The things that are counted. */
  public enum Count {
    OPEN,
    PAUSED,
    EXPIRED,
    COMPLETED,
    CANCELLED,
    SUBTASKS,
    SCHEDULES,
    CALENDARS,
    TARGETS,
    /** Events that wait to be pushed. */
    EVENTS,
    /** Keys that the store has already, from the same row or record. */
    PRESENT,
    /** Keys that have been replaced in the store. */
    REPLACED,
    /** Keys that the store has with other values, and that the user chose to leave. */
    KEPT
  }

  private final Map<Count, Long> counts = new EnumMap<>(Count.class);

  public long of(Count count) {
    return counts.getOrDefault(count, 0L);
  }

  /** Returns the new deadlines in a state. */
  public long of(DeadlineState state) {
    return of(Count.valueOf(state.name()));
  }

  void add(Count count, long amount) {
    counts.merge(count, amount, Long::sum);
  }

  void add(Entry entry) {
    if (entry instanceof Entry.OfDeadline of) {
      add(of.deadline().view().state());
    } else if (entry instanceof Entry.OfSubtask) {
      add(Count.SUBTASKS, 1);
    } else if (entry instanceof Entry.OfSchedule of) {
      add(Count.SCHEDULES, of.schedule().deleted() ? 0 : 1);
    } else if (entry instanceof Entry.OfCalendar) {
      add(Count.CALENDARS, 1);
    } else if (entry instanceof Entry.OfTarget) {
      add(Count.TARGETS, 1);
    } else if (entry instanceof Entry.OfDelivery) {
      add(Count.EVENTS, 1);
    }
  }

  void add(DeadlineState state) {
    add(Count.valueOf(state.name()), 1);
  }
}

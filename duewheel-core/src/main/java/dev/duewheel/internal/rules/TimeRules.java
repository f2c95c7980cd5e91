package dev.duewheel.internal.rules;

import dev.duewheel.DeadlineState;
import dev.duewheel.EventType;
import java.util.List;

/**
 * What the passing of time does to a deadline: checkpoints, reminders and escalations. Each happens
 * at its own time, never at the time of the call, so it makes no difference how often this runs.
 */
final class TimeRules {
  private TimeRules() {}

  static void catchUp(Draft deadline, long now) {
    for (long at = wakeAt(deadline); at <= now; at = wakeAt(deadline)) {
      deadline.asOf = Math.max(deadline.asOf, at);
      if (deadline.state == DeadlineState.EXPIRED) {
        long offset = deadline.terms.escalations().get(deadline.escalationsSpent++);
        deadline.emit(EventType.DEADLINE_ESCALATED, at, offset, List.of());
      } else if (at == deadline.dueAt) {
        checkpoint(deadline);
      } else {
        long offset = deadline.terms.reminders().get(deadline.remindersSpent++);
        deadline.emit(EventType.DEADLINE_REMINDER, at, offset, List.of());
      }
    }
  }

  static long wakeAt(Draft deadline) {
    return switch (deadline.state) {
      case OPEN -> Math.min(deadline.dueAt, nextReminderAt(deadline));
      case EXPIRED -> nextEscalationAt(deadline);
      case PAUSED, COMPLETED, CANCELLED -> Millis.NEVER;
    };
  }

  /** Arms again each reminder whose offset the time left has risen above. */
  static void armReminders(Draft deadline) {
    if (deadline.state.isClosed()) {
      return;
    }
    long clock = deadline.state == DeadlineState.PAUSED ? deadline.stoppedAt : deadline.asOf;
    while (deadline.remindersSpent > 0
        && reminderAt(deadline, deadline.remindersSpent - 1) > clock) {
      deadline.remindersSpent--;
    }
  }

  /** Grants what unfinished subtasks still have to give, or reaches the verdict. */
  private static void checkpoint(Draft deadline) {
    deadline.version++;
    long at = deadline.dueAt;
    long extended = deadline.dueAtAfterGrant(deadline.pending);
    if (deadline.allSubtasksFinished()) {
      deadline.close(DeadlineState.COMPLETED, at);
    } else if (extended > at) {
      deadline.pending = 0;
      deadline.round++;
      deadline.moveDueAt(extended, at);
    } else {
      deadline.close(DeadlineState.EXPIRED, at);
    }
  }

  /** A command can make the time left jump below an offset; the reminder then fires with it. */
  private static long nextReminderAt(Draft deadline) {
    if (deadline.remindersSpent == deadline.terms.reminders().size()
        || deadline.allSubtasksFinished()) {
      return Millis.NEVER;
    }
    return Math.max(deadline.asOf, reminderAt(deadline, deadline.remindersSpent));
  }

  private static long reminderAt(Draft deadline, int index) {
    return deadline.time.subtract(deadline.expiresAt(), deadline.terms.reminders().get(index));
  }

  private static long nextEscalationAt(Draft deadline) {
    List<Long> offsets = deadline.terms.escalations();
    if (deadline.escalationsSpent == offsets.size()
        || deadline.acknowledged
        || deadline.allSubtasksFinished()) {
      return Millis.NEVER;
    }
    return deadline.time.add(deadline.stoppedAt, offsets.get(deadline.escalationsSpent));
  }
}

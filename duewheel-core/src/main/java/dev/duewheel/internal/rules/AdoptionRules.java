package dev.duewheel.internal.rules;

import dev.duewheel.DeadlineState;
import dev.duewheel.EventType;
import dev.duewheel.ExtendMode;

/** Creates a deadline that began in another system. Its progress applies before it is caught up. */
public final class AdoptionRules {
  private AdoptionRules() {}

  /**
   * With no progress, this is a plain create.
   *
   * @throws InvalidInputException if it is refused
   */
  public static Outcome adopt(
      String key, Change.Create request, Progress progress, CalendarSource calendars, long now) {
    Change.Create create =
        new Change.Create(
            request.terms(),
            request.calendar(),
            request.startedAtMillis(),
            request.due(),
            request.subtasks(),
            false,
            progress.fingerprint(request));
    Draft deadline = DeadlineRules.begin(key, create, null, calendars, now);
    for (Change.AddSubtask subtask : create.subtasks()) {
      count(deadline, subtask, progress, create.due().fixed());
      deadline.requireInRange("subtasks.allowance");
    }
    deadline.emit(EventType.DEADLINE_CREATED, Math.min(now, deadline.origin.startedAtMillis()));
    if (progress.state().isClosed()) {
      keepVerdict(deadline, progress.state());
    }
    TimeRules.catchUp(deadline, now);
    if (!deadline.state.isClosed()
        && deadline.terms.completeWhenDone()
        && deadline.allSubtasksFinished()) {
      deadline.close(DeadlineState.COMPLETED, now);
    }
    TimeRules.armReminders(deadline);
    return deadline.outcome(true, TimeRules.wakeAt(deadline));
  }

  /** A fixed {@code dueAt} is the next checkpoint, so it holds the time that was bought before. */
  private static void count(
      Draft deadline, Change.AddSubtask subtask, Progress progress, boolean fixedDueAt) {
    boolean granted = progress.granted().contains(subtask.subtask());
    boolean finished = progress.finished().contains(subtask.subtask());
    boolean spent = granted || deadline.terms.extend() == ExtendMode.WHEN_ADDED;
    if (spent && !(granted && fixedDueAt)) {
      deadline.dueAt = deadline.dueAtAfterGrant(subtask.allowanceMillis());
    }
    deadline.subtaskCount++;
    deadline.openSubtasks += finished ? 0 : 1;
    deadline.pending += spent || finished ? 0 : subtask.allowanceMillis();
    long startedAt = deadline.origin.startedAtMillis();
    deadline.subtasks.add(
        new SubtaskRecord(
            subtask.subtask(),
            subtask.allowanceMillis(),
            startedAt,
            spent ? SubtaskRecord.GRANTED : deadline.round,
            finished ? Math.min(startedAt, deadline.asOf) : Millis.NONE,
            false));
  }

  /** Nobody recorded when it closed, so it gets the latest time at which it can have. */
  private static void keepVerdict(Draft deadline, DeadlineState verdict) {
    long at = Math.min(deadline.dueAt, deadline.asOf);
    deadline.escalationsSpent = deadline.terms.escalations().size();
    if (verdict == DeadlineState.EXPIRED) {
      deadline.dueAt = at;
    }
    deadline.close(verdict, at);
  }
}

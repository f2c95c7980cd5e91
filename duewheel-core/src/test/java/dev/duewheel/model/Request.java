package dev.duewheel.model;

import dev.duewheel.ExtendMode;
import dev.duewheel.NewDeadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A request for a deadline, in ticks. A null start is now; a null maximum is none. */
public record Request(
    long due,
    boolean fixed,
    Long startedAt,
    boolean whenAdded,
    Long maxTimeout,
    boolean completeWhenDone,
    List<Long> reminders,
    List<Long> escalations,
    boolean office,
    Map<String, Long> subtasks) {

  NewDeadline toNewDeadline(String key, Ticks ticks) {
    NewDeadline request =
        (fixed
                ? NewDeadline.of(key).dueAt(ticks.instant(due))
                : NewDeadline.of(key).timeout(ticks.duration(due)))
            .extend(whenAdded ? ExtendMode.WHEN_ADDED : ExtendMode.WHEN_DUE)
            .completeWhenDone(completeWhenDone)
            .reminders(reminders.stream().map(ticks::duration).toArray(Duration[]::new))
            .escalations(escalations.stream().map(ticks::duration).toArray(Duration[]::new));
    if (startedAt != null) {
      request.startedAt(ticks.instant(startedAt));
    }
    if (maxTimeout != null) {
      request.maxTimeout(ticks.duration(maxTimeout));
    }
    subtasks.forEach((subtask, allowance) -> request.subtask(subtask, ticks.duration(allowance)));
    return office ? request.calendar(Office.NAME) : request;
  }
}

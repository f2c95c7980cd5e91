package dev.duewheel.model;

import static java.time.Duration.ofHours;

import dev.duewheel.ExtendMode;
import dev.duewheel.NewDeadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A request for a deadline, in hours. A null start is now; a null maximum is none. */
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

  NewDeadline toNewDeadline(String key) {
    NewDeadline request =
        (fixed
                ? NewDeadline.of(key).dueAt(Hours.instant(due))
                : NewDeadline.of(key).timeout(ofHours(due)))
            .extend(whenAdded ? ExtendMode.WHEN_ADDED : ExtendMode.WHEN_DUE)
            .completeWhenDone(completeWhenDone)
            .reminders(reminders.stream().map(Duration::ofHours).toArray(Duration[]::new))
            .escalations(escalations.stream().map(Duration::ofHours).toArray(Duration[]::new));
    if (startedAt != null) {
      request.startedAt(Hours.instant(startedAt));
    }
    if (maxTimeout != null) {
      request.maxTimeout(ofHours(maxTimeout));
    }
    subtasks.forEach((subtask, allowance) -> request.subtask(subtask, ofHours(allowance)));
    return office ? request.calendar(Hours.CALENDAR) : request;
  }
}

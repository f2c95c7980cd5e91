package dev.duewheel.model;

import dev.duewheel.Deadline;
import dev.duewheel.DeadlineState;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.Result;
import dev.duewheel.Schedule;
import dev.duewheel.Subtask;

/** Puts what the engine says into the model's words, for comparison. */
public record Facts(Ticks ticks) {
  static final String NOT_FOUND = "NotFoundException";

  public String of(Result result) {
    return result
        .error()
        .map(error -> error.getClass().getSimpleName())
        .orElseGet(() -> (result.created() ? "new " : "") + of(result.deadline()));
  }

  public String of(Deadline deadline) {
    return deadline(
        deadline.state(),
        deadline.generation(),
        deadline.version(),
        ticks.of(deadline.dueAt()),
        ticks.of(deadline.expiresAt()),
        deadline.closedAt().map(ticks::of).orElse(null),
        deadline.openSubtasks(),
        deadline.subtaskCount());
  }

  public String of(Event event) {
    if (event.schedule().isPresent()) {
      return fired(ticks.of(event.time()), event.missed()).facts();
    }
    Object detail =
        event.type() == EventType.DEADLINE_EXPIRED
            ? event.unfinished()
            : event
                .subtask()
                .or(() -> event.offset().map(offset -> "" + offset.dividedBy(ticks.duration(1))))
                .orElse("");
    return event(event.type(), ticks.of(event.time()), detail, of(event.deadline().orElseThrow()))
        .facts();
  }

  public String of(Subtask subtask) {
    return subtask(
        subtask.key(),
        subtask.granted(),
        subtask.finishedAt().map(ticks::of).orElse(null),
        subtask.late());
  }

  String of(Schedule schedule) {
    return "next " + schedule.nextAt().map(ticks::of).orElse(null);
  }

  static String deadline(
      DeadlineState state,
      long generation,
      long version,
      long due,
      long expires,
      Long closed,
      long open,
      long count) {
    return "%s g%s v%s due %s expires %s closed %s open %s/%s"
        .formatted(state, generation, version, due, expires, closed, open, count);
  }

  static Expected event(EventType type, long at, Object detail, String deadline) {
    return new Expected(type, at, type.id() + " at " + at + " " + detail + ": " + deadline);
  }

  static Expected fired(long at, long missed) {
    return new Expected(EventType.SCHEDULE_FIRED, at, "fired at " + at + ", missed " + missed);
  }

  static String subtask(String key, boolean granted, Long finishedAt, boolean late) {
    return key + " granted " + granted + " finished " + finishedAt + " late " + late;
  }
}

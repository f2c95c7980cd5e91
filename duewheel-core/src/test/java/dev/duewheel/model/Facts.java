package dev.duewheel.model;

import dev.duewheel.Deadline;
import dev.duewheel.DeadlineState;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.Result;
import dev.duewheel.Schedule;
import dev.duewheel.Subtask;

/** Puts what the engine says into the model's words, for comparison. */
public final class Facts {
  static final String NOT_FOUND = "NotFoundException";

  private Facts() {}

  public static String of(Result result) {
    return result
        .error()
        .map(error -> error.getClass().getSimpleName())
        .orElseGet(() -> (result.created() ? "new " : "") + of(result.deadline()));
  }

  public static String of(Deadline deadline) {
    return deadline(
        deadline.state(),
        deadline.generation(),
        deadline.version(),
        Hours.of(deadline.dueAt()),
        Hours.of(deadline.expiresAt()),
        deadline.closedAt().map(Hours::of).orElse(null),
        deadline.openSubtasks(),
        deadline.subtaskCount());
  }

  public static String of(Event event) {
    if (event.schedule().isPresent()) {
      return fired(Hours.of(event.time()), event.missed());
    }
    Object detail =
        event.type() == EventType.DEADLINE_EXPIRED
            ? event.unfinished()
            : event
                .subtask()
                .or(() -> event.offset().map(offset -> "" + offset.toHours()))
                .orElse("");
    return event(event.type(), Hours.of(event.time()), detail, of(event.deadline().orElseThrow()));
  }

  public static String of(Subtask subtask) {
    return subtask(
        subtask.key(),
        subtask.granted(),
        subtask.finishedAt().map(Hours::of).orElse(null),
        subtask.late());
  }

  static String of(Schedule schedule) {
    return "next " + schedule.nextAt().map(Hours::of).orElse(null);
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

  static String event(EventType type, long at, Object detail, String deadline) {
    return type.id() + " at " + at + " " + detail + ": " + deadline;
  }

  static String fired(long at, long missed) {
    return "fired at " + at + ", missed " + missed;
  }

  static String subtask(String key, boolean granted, Long finishedAt, boolean late) {
    return key + " granted " + granted + " finished " + finishedAt + " late " + late;
  }
}

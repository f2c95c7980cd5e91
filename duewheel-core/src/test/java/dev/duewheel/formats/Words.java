package dev.duewheel.formats;

import dev.duewheel.Deadline;
import dev.duewheel.Delivery;
import dev.duewheel.Event;
import dev.duewheel.NamedCalendar;
import dev.duewheel.Schedule;
import dev.duewheel.Subtask;
import dev.duewheel.WorkCalendar;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts a value on one line. It names each getter, so that no new field in a {@code toString} or in
 * JSON changes the text. What is empty, zero or false is left out, as a later getter will be.
 */
final class Words {
  private static final Set<String> NOTHING = Set.of("", "0", "false", "[]", "null");

  private final StringBuilder line;

  private Words(Object start) {
    line = new StringBuilder(start.toString());
  }

  static String of(Deadline deadline) {
    return new Words("<" + deadline.key() + "> " + standing(deadline))
        .and("topic", deadline.topic())
        .and("generation", deadline.generation())
        .and("startedAt", deadline.startedAt())
        .and("extend", deadline.extend())
        .and("maxTimeout", deadline.maxTimeout())
        .and("completeWhenDone", deadline.completeWhenDone())
        .and("reminders", deadline.reminders())
        .and("escalations", deadline.escalations())
        .and("calendar", deadline.calendar())
        .and("calendarVersion", deadline.calendarVersion())
        .and("payload", deadline.payload())
        .toString();
  }

  /** Returns only what changes in the life of a deadline. */
  static String standing(Deadline deadline) {
    return new Words(deadline.state())
        .and("version", deadline.version())
        .and("dueAt", deadline.dueAt())
        .and("expiresAt", deadline.expiresAt().equals(deadline.dueAt()) ? "" : deadline.expiresAt())
        .and("closedAt", deadline.closedAt())
        .and("pausedAt", deadline.pausedAt())
        .and("subtasks", deadline.subtaskCount())
        .and("open", deadline.openSubtasks())
        .and("acknowledged", deadline.acknowledged())
        .toString();
  }

  static String of(Subtask subtask) {
    return new Words("<" + subtask.key() + ">")
        .and("allowance", subtask.allowance())
        .and("addedAt", subtask.addedAt())
        .and("granted", subtask.granted())
        .and("finishedAt", subtask.finishedAt())
        .and("late", subtask.late())
        .toString();
  }

  static String of(Schedule schedule) {
    return new Words("<" + schedule.key() + ">")
        .and("topic", schedule.topic())
        .and("version", schedule.version())
        .and("cron", schedule.cron())
        .and("zone", schedule.zone())
        .and("dialect", schedule.dialect())
        .and("every", schedule.every())
        .and("startAt", schedule.startAt())
        .and("endAt", schedule.endAt())
        .and("misfire", schedule.misfire())
        .and("misfireAfter", schedule.misfireAfter())
        .and("paused", schedule.paused())
        .and("nextAt", schedule.nextAt())
        .and("payload", schedule.payload())
        .toString();
  }

  static String of(NamedCalendar named) {
    WorkCalendar calendar = named.calendar();
    List<List<String>> week = Stream.of(DayOfWeek.values()).map(calendar::hours).toList();
    return new Words("<" + named.name() + ">")
        .and("version", named.version())
        .and("zone", calendar.zone())
        .and("hours", week)
        .and("holidays", calendar.holidays())
        .and("workdays", calendar.workdays())
        .toString();
  }

  static String of(Event event) {
    return new Words("<" + event.key() + "> " + event.type().id() + " " + event.time())
        .and("unfinished", event.unfinished())
        .and("offset", event.offset())
        .and("subtask", event.subtask())
        .and("allowance", event.allowance())
        .and("by", event.by())
        .and("missed", event.missed())
        .toString();
  }

  /** Adds what tells an event from any other, and must be the same in every release. */
  static String identified(Event event) {
    return new Words(of(event)).and("id", event.id()).and("sequence", event.sequence()).toString();
  }

  /** Before a first attempt, the next one's time depends on whether a poll has seen the row. */
  static String of(Delivery delivery) {
    return new Words("to " + delivery.target() + " " + delivery.state())
        .and("attempts", delivery.attempts())
        .and("nextAttemptAt", delivery.attempts() == 0 ? "" : delivery.nextAttemptAt())
        .and("lastError", delivery.lastError())
        .and("id", delivery.id())
        .toString();
  }

  private Words and(String name, Object value) {
    String text = value.toString();
    if (value instanceof Optional<?> optional) {
      text = optional.map(Object::toString).orElse("");
    } else if (value instanceof OptionalLong optional) {
      text = Long.toString(optional.orElse(0));
    }
    if (!NOTHING.contains(text)) {
      line.append(' ').append(name).append('=').append(text);
    }
    return this;
  }

  @Override
  public String toString() {
    return line.toString();
  }
}

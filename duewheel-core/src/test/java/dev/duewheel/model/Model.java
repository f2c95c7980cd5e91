package dev.duewheel.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What an engine must answer and push. It shares no code with the engine, and never restarts. */
public final class Model {
  private final Map<String, NaiveDeadline> deadlines = new TreeMap<>();
  private final Map<String, NaiveSchedule> schedules = new TreeMap<>();
  private final Map<String, List<String>> events = new TreeMap<>();
  private final Map<String, Long> extensions = new HashMap<>();
  private long now;

  public long now() {
    return now;
  }

  /** Lets hours pass. Only schedules care whether an engine was up, by their misfire policy. */
  public void pass(int hours, boolean engineUp) {
    for (int left = hours - 1; left >= 0; left--) {
      now++;
      deadlines.values().forEach(deadline -> deadline.look(now));
      schedules.values().forEach(schedule -> schedule.hourComes(now));
      if (engineUp || left == 0) {
        schedules.forEach((key, schedule) -> schedule.see(now, eventsOf(key)));
      }
    }
  }

  /** Runs a command, and returns what {@link Facts#of(dev.duewheel.Result)} must say. */
  public String run(Step step) {
    NaiveDeadline deadline = deadlines.get(step.key());
    boolean creates = step.request() != null;
    String once = step.idempotencyKey() == null ? null : step.key() + "/" + step.idempotencyKey();
    if (deadline == null && !creates) {
      return Facts.NOT_FOUND;
    }
    if (extensions.containsKey(once)) {
      return extensions.get(once) == step.hours() ? deadline.toString() : "ConflictException";
    }
    if (step.ifVersion() != null && (deadline == null || deadline.version != step.ifVersion())) {
      return "StaleVersionException";
    }
    if (creates) {
      return create(step, deadline);
    }
    try {
      deadline.run(step, now);
    } catch (NaiveDeadline.Refusal refusal) {
      return refusal.getMessage();
    }
    if (once != null) {
      extensions.put(once, step.hours());
    }
    return deadline.toString();
  }

  public String run(ScheduleStep step) {
    if (step.verb() == ScheduleStep.Verb.PUT) {
      schedules.putIfAbsent(step.key(), new NaiveSchedule());
    }
    NaiveSchedule schedule = schedules.get(step.key());
    if (schedule == null) {
      return Facts.NOT_FOUND;
    }
    switch (step.verb()) {
      case PUT -> {
        ScheduleStep old = schedule.plan;
        if (old == null || old.cron() != step.cron() || old.every() != step.every()) {
          schedule.plannedAt = now;
        }
        schedule.plan = step;
      }
      case PAUSE -> schedule.paused = true;
      case RESUME -> schedule.paused = false;
      case TRIGGER -> eventsOf(step.key()).add(Facts.fired(now, 0));
      case DELETE -> schedules.remove(step.key());
    }
    return schedules.containsKey(step.key()) ? schedule.describe(now) : "deleted";
  }

  /** Returns the events of each key that has any, in order. */
  public Map<String, List<String>> events() {
    Map<String, List<String>> some = new TreeMap<>(events);
    some.values().removeIf(List::isEmpty);
    return some;
  }

  public Map<String, List<String>> subtasks() {
    Map<String, List<String>> subtasks = new TreeMap<>();
    deadlines.forEach((key, deadline) -> subtasks.put(key, deadline.subtasks()));
    return subtasks;
  }

  Request requestOf(String key) {
    return deadlines.containsKey(key) ? deadlines.get(key).request : null;
  }

  long versionOf(String key) {
    return deadlines.containsKey(key) ? deadlines.get(key).version : 0;
  }

  private String create(Step step, NaiveDeadline old) {
    if (old != null && step.verb() == Step.Verb.CREATE) {
      return old.request.equals(step.request()) ? old.toString() : "ConflictException";
    }
    long generation = old == null ? 1 : old.generation + 1;
    NaiveDeadline made =
        new NaiveDeadline(
            step.request(), generation, versionOf(step.key()) + 1, now, eventsOf(step.key()));
    deadlines.put(step.key(), made);
    return "new " + made;
  }

  private List<String> eventsOf(String key) {
    return events.computeIfAbsent(key, unused -> new ArrayList<>());
  }
}

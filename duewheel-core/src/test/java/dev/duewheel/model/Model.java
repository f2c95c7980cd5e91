package dev.duewheel.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What an engine must answer and push. It shares no code with the engine, and never restarts. Times
 * are {@link Ticks}.
 */
public final class Model {
  private final Map<String, NaiveDeadline> deadlines = new TreeMap<>();
  private final Map<String, NaiveSchedule> schedules = new TreeMap<>();
  private final Map<String, List<Expected>> events = new TreeMap<>();

  /** The extensions that came with an idempotency key, by "deadline/key". */
  private final Map<String, Extension> extensions = new TreeMap<>();

  private record Extension(long amount, long at) {}

  /** An engine looks at every key. Only a schedule cares how often, by its misfire policy. */
  public void seeAll(long now) {
    deadlines.keySet().forEach(key -> see(key, now));
    schedules.keySet().forEach(key -> see(key, now));
  }

  /** An engine looks at the deadline or the schedule of one key. */
  public void see(String key, long now) {
    if (deadlines.containsKey(key)) {
      deadlines.get(key).catchUp(now);
    } else if (schedules.containsKey(key)) {
      schedules.get(key).see(now, eventsOf(key));
    }
  }

  /** Runs a command, and returns what {@link Facts#of(dev.duewheel.Result)} must say. */
  public String run(Step step, long now) {
    NaiveDeadline deadline = deadlines.get(step.key());
    boolean creates = step.request() != null;
    String once = step.key() + "/" + step.idempotencyKey();
    if (deadline == null && !creates) {
      return Facts.NOT_FOUND;
    }
    if (extensions.containsKey(once)) {
      return extensions.get(once).amount() == step.amount()
          ? deadline.toString()
          : "ConflictException";
    }
    if (step.ifVersion() != null && (deadline == null || deadline.version != step.ifVersion())) {
      return "StaleVersionException";
    }
    if (creates) {
      return create(step, deadline, now);
    }
    try {
      deadline.run(step, now);
    } catch (NaiveDeadline.Refusal refusal) {
      return refusal.getMessage();
    }
    if (step.idempotencyKey() != null) {
      extensions.put(once, new Extension(step.amount(), now));
    }
    return deadline.toString();
  }

  public String run(ScheduleStep step, long now) {
    if (step.verb() == ScheduleStep.Verb.PUT) {
      schedules.putIfAbsent(step.key(), new NaiveSchedule());
    }
    NaiveSchedule schedule = schedules.get(step.key());
    if (schedule == null) {
      return Facts.NOT_FOUND;
    }
    switch (step.verb()) {
      case PUT -> schedule.put(step, now);
      case PAUSE -> schedule.setPaused(true, now);
      case RESUME -> schedule.setPaused(false, now);
      case TRIGGER -> eventsOf(step.key()).add(Facts.fired(now, 0));
      case DELETE -> schedules.remove(step.key());
    }
    return schedules.containsKey(step.key()) ? "next " + schedule.nextAt() : "deleted";
  }

  /**
   * Forgets the deadlines and idempotency keys that a store no longer has, and returns the keys of
   * those deadlines. It fails unless each has been at rest since {@code until}.
   */
  public List<String> purge(Set<String> keptDeadlines, Set<String> keptExtensions, long until) {
    List<String> gone =
        deadlines.keySet().stream().filter(key -> !keptDeadlines.contains(key)).toList();
    for (String key : gone) {
      if (!deadlines.remove(key).restsSince(until)) {
        throw new AssertionError(key + " was purged before its retention time was over");
      }
      extensions.keySet().removeIf(once -> once.startsWith(key + "/"));
    }
    extensions.forEach(
        (once, extension) -> {
          if (!keptExtensions.contains(once) && extension.at() > until) {
            throw new AssertionError("idempotency key " + once + " was purged early");
          }
        });
    extensions.keySet().retainAll(keptExtensions);
    return gone;
  }

  /** Returns the keys that have ever had an event or a look. */
  public Set<String> keys() {
    return events.keySet();
  }

  /** Returns the live list of a key's events, in order. */
  public List<Expected> eventsOf(String key) {
    return events.computeIfAbsent(key, unused -> new ArrayList<>());
  }

  /** Returns the {@link Facts} of a deadline, or of a schedule only that there is one. */
  public Optional<String> describe(String key) {
    return schedules.containsKey(key)
        ? Optional.of("a schedule")
        : Optional.ofNullable(deadlines.get(key)).map(NaiveDeadline::toString);
  }

  /** Returns when a schedule next fires, if it does. */
  public Optional<Long> nextOccurrence(String key) {
    return Optional.ofNullable(schedules.get(key)).map(NaiveSchedule::nextAt);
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

  private String create(Step step, NaiveDeadline old, long now) {
    if (old != null && step.verb() == Step.Verb.CREATE) {
      return old.request.equals(step.request()) ? old.toString() : "ConflictException";
    }
    long generation = old == null ? 1 : old.generation + 1;
    long at = old == null ? now : old.timeOfCommand(now);
    NaiveDeadline made =
        new NaiveDeadline(
            step.request(), generation, versionOf(step.key()) + 1, at, eventsOf(step.key()));
    deadlines.put(step.key(), made);
    return "new " + made;
  }
}

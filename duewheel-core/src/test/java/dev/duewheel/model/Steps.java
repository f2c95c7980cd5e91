package dev.duewheel.model;

import dev.duewheel.Misfire;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes random commands. Durations are few multiples of one unit, so that times often coincide. */
public final class Steps {

  private static final List<Step.Verb> OFTEN =
      List.of(
          Step.Verb.REPLACE, Step.Verb.ADD, Step.Verb.FINISH, Step.Verb.RESUME, Step.Verb.REOPEN);

  private final Random random;
  private final int unit;

  /** Calendars and cron need {@link Ticks#HOURS}. */
  private final boolean inHours;

  public Steps(Random random, Ticks ticks, int unit) {
    this.random = random;
    this.unit = unit;
    this.inHours = ticks == Ticks.HOURS;
  }

  public Step next(Model model, String key, long now) {
    Request old = model.requestOf(key);
    Step.Verb verb = random.nextBoolean() ? any(OFTEN) : any(List.of(Step.Verb.values()));
    verb = old == null && random.nextBoolean() ? Step.Verb.CREATE : verb;
    long amount = verb == Step.Verb.RESCHEDULE_AT ? now + units(-3, 12) : units(0, 6);
    Request request = null;
    if (verb == Step.Verb.CREATE || verb == Step.Verb.REPLACE) {
      request = old != null && random.nextInt(3) == 0 ? old : request(now);
    }
    Long ifVersion = random.nextInt(12) == 0 ? model.versionOf(key) + random.nextInt(2) : null;
    String idempotencyKey =
        verb == Step.Verb.EXTEND && random.nextBoolean() ? "i" + random.nextInt(5) : null;
    return new Step(verb, key, subtask(), amount, request, ifVersion, idempotencyKey);
  }

  public ScheduleStep nextOfSchedule() {
    return new ScheduleStep(
        random.nextBoolean() ? ScheduleStep.Verb.PUT : any(List.of(ScheduleStep.Verb.values())),
        "s" + random.nextInt(3),
        inHours && random.nextBoolean(),
        any(List.of(2, 5, 7)) * unit,
        any(List.of(Misfire.values())),
        random.nextInt(4) * unit);
  }

  private Request request(long now) {
    Map<String, Long> subtasks = new TreeMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      subtasks.put(subtask(), units(0, 6));
    }
    boolean fixed = random.nextInt(5) == 0;
    return new Request(
        fixed ? now + units(0, 20) : units(0, 12),
        fixed,
        random.nextInt(5) == 0 ? now - units(0, 15) : null,
        random.nextInt(3) == 0,
        random.nextInt(3) == 0 ? (Long) units(0, 16) : null,
        random.nextInt(3) == 0,
        offsets(random.nextInt(4), 1, 10).sorted(Comparator.reverseOrder()).toList(),
        offsets(random.nextInt(3), 0, 8).sorted().toList(),
        inHours && random.nextInt(3) == 0,
        subtasks);
  }

  private Stream<Long> offsets(int count, int from, int to) {
    return Stream.generate(() -> units(from, to)).limit(count).distinct();
  }

  private long units(int from, int to) {
    return random.nextLong(from, to) * unit;
  }

  private String subtask() {
    return any(List.of("a", "b", "c"));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

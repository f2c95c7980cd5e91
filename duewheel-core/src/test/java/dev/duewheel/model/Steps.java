package dev.duewheel.model;

import dev.duewheel.Misfire;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Makes random commands over few keys, so that they often meet. */
public final class Steps {
  private static final List<Step.Verb> OFTEN =
      List.of(
          Step.Verb.REPLACE, Step.Verb.ADD, Step.Verb.FINISH, Step.Verb.RESUME, Step.Verb.REOPEN);

  private final Random random;
  private final int keys;

  public Steps(Random random, int keys) {
    this.random = random;
    this.keys = keys;
  }

  public Step next(Model model) {
    String key = "d" + random.nextInt(keys);
    Step.Verb verb = random.nextBoolean() ? any(OFTEN) : any(List.of(Step.Verb.values()));
    long hours =
        verb == Step.Verb.RESCHEDULE_AT ? model.now() - 3 + random.nextInt(15) : random.nextInt(6);
    Request old = model.requestOf(key);
    Request request = null;
    if (verb == Step.Verb.CREATE || verb == Step.Verb.REPLACE) {
      request = old != null && random.nextInt(3) == 0 ? old : request(model.now());
    }
    Long ifVersion = random.nextInt(12) == 0 ? model.versionOf(key) + random.nextInt(2) : null;
    String idempotencyKey =
        verb == Step.Verb.EXTEND && random.nextBoolean() ? "i" + random.nextInt(20) : null;
    return new Step(verb, key, subtask(), hours, request, ifVersion, idempotencyKey);
  }

  public ScheduleStep nextOfSchedule() {
    return new ScheduleStep(
        random.nextBoolean() ? ScheduleStep.Verb.PUT : any(List.of(ScheduleStep.Verb.values())),
        "s" + random.nextInt(3),
        random.nextBoolean(),
        any(List.of(2, 5, 7)),
        any(List.of(Misfire.values())),
        random.nextInt(4));
  }

  private Request request(long now) {
    Map<String, Long> subtasks = new TreeMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      subtasks.put(subtask(), (long) random.nextInt(6));
    }
    boolean fixed = random.nextInt(5) == 0;
    return new Request(
        fixed ? now + random.nextInt(20) : random.nextInt(12),
        fixed,
        random.nextInt(5) == 0 ? now - random.nextInt(15) : null,
        random.nextInt(3) == 0,
        random.nextInt(3) == 0 ? (Long) (long) random.nextInt(16) : null,
        random.nextInt(3) == 0,
        random
            .longs(random.nextInt(4), 1, 10)
            .distinct()
            .boxed()
            .sorted(Comparator.reverseOrder())
            .toList(),
        random.longs(random.nextInt(3), 0, 8).distinct().boxed().sorted().toList(),
        random.nextInt(3) == 0,
        subtasks);
  }

  private String subtask() {
    return any(List.of("a", "b", "c"));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

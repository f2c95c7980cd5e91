package dev.duewheel.model;

import dev.duewheel.Misfire;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A schedule that asks of every hour whether it is an occurrence. */
final class NaiveSchedule {
  ScheduleStep plan;
  long plannedAt;
  boolean paused;

  /** The occurrences that no engine has seen yet. */
  private final List<Long> unseen = new ArrayList<>();

  void hourComes(long hour) {
    if (occursAt(hour)) {
      unseen.add(hour);
    }
  }

  void see(long now, List<String> events) {
    List<Long> missed = unseen.stream().filter(at -> now - at > plan.misfireAfter()).toList();
    if (plan.misfire() != Misfire.ALL) {
      unseen.removeAll(missed);
    }
    if (plan.misfire() == Misfire.ONCE && !missed.isEmpty()) {
      events.add(Facts.fired(missed.get(missed.size() - 1), missed.size()));
    }
    unseen.forEach(at -> events.add(Facts.fired(at, 0)));
    unseen.clear();
  }

  String describe(long now) {
    return "next "
        + LongStream.range(now + 1, now + 25)
            .filter(this::occursAt)
            .boxed()
            .findFirst()
            .orElse(null);
  }

  private boolean occursAt(long hour) {
    return !paused && (plan.cron() ? hour % 24 : hour - plannedAt) % plan.every() == 0;
  }
}

package dev.duewheel.benchmarks.engine;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import dev.duewheel.Duewheel;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;

/** How many deadlines a second go in, and how many come out. */
final class Throughput {
  private static final int PENDING = 1_000_000;
  private static final int BACKLOG = 300_000;

  private Throughput() {}

  /** Fills an empty store. Time limits run from one to thirty days, in no order. */
  static void creates(Path store) {
    try (Duewheel wheel =
        Duewheel.builder().sqlite(store).on(EventType.DEADLINE_EXPIRED, event -> {}).start()) {
      IntFunction<NewDeadline> deadline =
          i ->
              NewDeadline.of(Load.key())
                  .timeout(ofMinutes(ThreadLocalRandom.current().nextInt(1_440, 43_200)));
      long start = System.nanoTime();
      Load.create(wheel, PENDING * 9 / 10, deadline);
      long lastTenth = System.nanoTime();
      Load.create(wheel, PENDING / 10, deadline);
      Load.print("creates, from empty to 1,000,000", PENDING / Load.secondsSince(start), "/s");
      Load.print(
          "creates, the last 100,000 of them", PENDING / 10.0 / Load.secondsSince(lastTenth), "/s");
    }
  }

  /** Stores a backlog under a clock that is behind, and times an engine that starts on it. */
  static void expiries(Path store) throws InterruptedException {
    Clock anHourAgo = Clock.offset(Clock.systemUTC(), ofHours(-1));
    try (Duewheel wheel = Duewheel.builder().sqlite(store).clock(anHourAgo).start()) {
      Load.create(wheel, BACKLOG, i -> NewDeadline.of(Load.key()).timeout(ofMinutes(30)));
    }
    CountDownLatch handled = new CountDownLatch(BACKLOG);
    long start = System.nanoTime();
    try (Duewheel wheel =
        Duewheel.builder()
            .sqlite(store)
            .on(EventType.DEADLINE_EXPIRED, event -> handled.countDown())
            .start()) {
      handled.await();
      Load.awaitSettled(wheel);
      Load.print(
          "expiries pushed and settled, beside 1,000,000 pending",
          BACKLOG / Load.secondsSince(start),
          "/s");
    }
  }
}

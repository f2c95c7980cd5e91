package dev.duewheel.benchmarks.engine;

import dev.duewheel.DeadlineState;
import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.EventHandler;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.NewSchedule;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** How long after its time an event reaches a handler. */
final class Lateness {
  private static final int WARM_UP_SECONDS = 5;
  private static final int SECONDS = 20;
  private static final int SCHEDULES = 100_000;
  private static final int MINUTES = 2;

  private Lateness() {}

  static void ofDeadlines(Path store) throws InterruptedException {
    int count = (WARM_UP_SECONDS + SECONDS) * 1_000;
    Instant first = Instant.now().plusSeconds(6);
    Instant measuredFrom = first.plusSeconds(WARM_UP_SECONDS);
    Queue<Double> millis = new ConcurrentLinkedQueue<>();
    CountDownLatch handled = new CountDownLatch(count);
    EventHandler handler =
        event -> {
          if (!event.time().isBefore(measuredFrom)) {
            millis.add(lateMillis(event));
          }
          handled.countDown();
        };
    try (Duewheel wheel =
        Duewheel.builder().sqlite(store).on(EventType.DEADLINE_EXPIRED, handler).start()) {
      Load.create(wheel, count, i -> NewDeadline.of(Load.key()).dueAt(first.plusMillis(i)));
      handled.await();
      Load.print(
          "pending",
          (double) wheel.monitor().countDeadlines(DeadlineState.OPEN, Long.MAX_VALUE),
          "");
      print("lateness at 1,000/s", millis);
      System.gc();
      Runtime runtime = Runtime.getRuntime();
      Load.print("live heap", (runtime.totalMemory() - runtime.freeMemory()) / 1_048_576.0, "MiB");
    }
  }

  /** All fire at the top of the minute, which is the worst case. */
  static void ofSchedules(Path store) throws InterruptedException {
    Instant first = Instant.now().plusSeconds(15).plusSeconds(60).truncatedTo(ChronoUnit.MINUTES);
    List<Queue<Double>> minutes =
        Stream.<Queue<Double>>generate(ConcurrentLinkedQueue::new).limit(MINUTES).toList();
    AtomicInteger offPlan = new AtomicInteger();
    CountDownLatch handled = new CountDownLatch(SCHEDULES * MINUTES);
    EventHandler handler =
        event -> {
          long sinceFirst = Duration.between(first, event.time()).toMillis();
          offPlan.addAndGet(sinceFirst % 60_000 == 0 && event.missed() == 0 ? 0 : 1);
          minutes.get((int) (sinceFirst / 60_000)).add(lateMillis(event));
          handled.countDown();
        };
    try (Duewheel wheel =
        Duewheel.builder().sqlite(store).on(EventType.SCHEDULE_FIRED, handler).start()) {
      ExecutorService callers = Executors.newFixedThreadPool(64);
      for (int i = 0; i < SCHEDULES; i++) {
        callers.execute(
            () ->
                wheel.schedules().put(NewSchedule.of(Load.key()).cron("* * * * *").startAt(first)));
      }
      callers.shutdown();
      handled.await();
      Load.awaitSettled(wheel);
    }
    for (int minute = 0; minute < MINUTES; minute++) {
      Load.print("schedules fired in minute " + (minute + 1), minutes.get(minute).size(), "");
      print("  lateness", minutes.get(minute));
    }
    Load.print("occurrences missed or off the plan", offPlan.get(), "");
  }

  private static double lateMillis(Event event) {
    return Duration.between(event.time(), Instant.now()).toNanos() / 1e6;
  }

  private static void print(String what, Collection<Double> millis) {
    double[] sorted = millis.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    Load.print(what + ", least (below 0 is early)", sorted[0], "ms");
    Load.print(what + ", p50", sorted[sorted.length / 2], "ms");
    Load.print(what + ", p99", sorted[sorted.length / 100 * 99], "ms");
    Load.print(what + ", most", sorted[sorted.length - 1], "ms");
  }
}

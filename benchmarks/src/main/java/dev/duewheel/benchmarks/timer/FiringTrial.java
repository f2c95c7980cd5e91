package dev.duewheel.benchmarks.timer;

import dev.duewheel.benchmarks.timer.Contender.Task;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/** What it costs to fire timers, and how late they run. */
final class FiringTrial {
  private static final int CROWD = 1_000_000;
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;

  /** Counts without an atomic: every contender runs its tasks on one thread. */
  private static final class Countdown implements Task {
    final CountDownLatch done = new CountDownLatch(1);
    int left;

    Countdown(int count) {
      left = count;
    }

    @Override
    public void run() {
      if (--left == 0) {
        done.countDown();
      }
    }
  }

  private final SplittableRandom random = new SplittableRandom(1);
  private final Contender timer;

  /** How long before its first deadline a crowd is scheduled; every contender must be done then. */
  private long lead = SECOND;

  FiringTrial(Contender timer) {
    this.timer = timer;
  }

  void run() throws Exception {
    for (int i = 0; i < 2; i++) {
      Countdown warmUp = schedule(CROWD / 10, System.nanoTime() + 150 * MILLISECOND, SECOND / 20);
      new Probes(System.nanoTime(), SECOND / 4, 2000).await();
      warmUp.done.await();
    }
    untilInTime(this::measureFiring);
    untilInTime(this::measureCascade);
    // This result replaces the first, in which code was still being compiled.
    untilInTime(this::measureFiring);
    schedule(CROWD, System.nanoTime() + 120 * SECOND, 120 * SECOND);
    settle();
    new Probes(System.nanoTime() + 50 * MILLISECOND, 2 * SECOND, 4000).report("late");
  }

  private void untilInTime(Callable<Boolean> measurement) throws Exception {
    while (!measurement.call()) {
      lead *= 2;
    }
  }

  private boolean measureFiring() throws Exception {
    System.gc();
    long first = System.nanoTime() + lead;
    long atStart = Gauges.processCpuNanos();
    Countdown crowd = schedule(CROWD, first, SECOND);
    timer.drain();
    long scheduled = Gauges.processCpuNanos();
    boolean inTime = System.nanoTime() < first;
    crowd.done.await();
    long atEnd = Gauges.processCpuNanos();
    if (inTime) {
      Trial.report("fire", (atEnd - scheduled) / 1e6);
      Trial.report("scheduleAndFire", (atEnd - atStart) / 1e6);
    }
    return inTime;
  }

  /** Probes the half second before a crowd's one deadline, in which wheels move it down. */
  private boolean measureCascade() throws InterruptedException {
    long first = System.nanoTime() + lead;
    Countdown crowd = schedule(CROWD, first + SECOND / 2 + 2 * MILLISECOND, 1);
    Probes probes = new Probes(first, SECOND / 2, 2000);
    settle();
    boolean inTime = System.nanoTime() < first;
    crowd.done.await();
    if (inTime) {
      probes.report("cascade");
    }
    return inTime;
  }

  private void settle() throws InterruptedException {
    timer.drain();
    System.gc();
  }

  private Countdown schedule(int count, long first, long spread) {
    Countdown task = new Countdown(count);
    for (int i = 0; i < count; i++) {
      timer.schedule(task, first + random.nextLong(spread) - System.nanoTime());
    }
    return task;
  }

  /** Timers at random moments of a period, each of which notes how late it ran. */
  private final class Probes {
    private final long[] lateness;
    private final CountDownLatch done;

    Probes(long first, long spread, int count) {
      lateness = new long[count];
      done = new CountDownLatch(count);
      for (int i = 0; i < count; i++) {
        int index = i;
        long deadline = first + random.nextLong(spread);
        Task probe =
            () -> {
              lateness[index] = System.nanoTime() - deadline;
              done.countDown();
            };
        timer.schedule(probe, deadline - System.nanoTime());
      }
    }

    void await() throws InterruptedException {
      done.await();
    }

    void report(String prefix) throws InterruptedException {
      await();
      Arrays.sort(lateness);
      Trial.report(prefix + "P50", lateness[lateness.length / 2] / 1e3);
      Trial.report(prefix + "P99", lateness[lateness.length * 99 / 100] / 1e3);
      Trial.report(prefix + "Max", lateness[lateness.length - 1] / 1e3);
      Trial.report(
          prefix + "Early", (double) Arrays.stream(lateness).filter(late -> late < 0).count());
    }
  }
}

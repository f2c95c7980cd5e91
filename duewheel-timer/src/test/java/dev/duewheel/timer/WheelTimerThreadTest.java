package dev.duewheel.timer;

import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The timer with its own thread and the real clock. Tests wait on signals, and time nothing. */
@Timeout(60)
class WheelTimerThreadTest {
  private final WheelTimer timer = new WheelTimer();
  private final ExecutorService pool = Executors.newCachedThreadPool();

  @AfterEach
  void stop() {
    timer.close();
    pool.shutdownNow();
  }

  @Test
  void aSleepingTimerNeverMissesASoonerTask() throws Exception {
    timer.schedule(() -> {}, Duration.ofDays(1));
    Semaphore ran = new Semaphore(0);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 2000; i++) {
      timer.schedule(ran::release, random.nextInt(50_000), NANOSECONDS);
      ran.acquire();
    }
    assertThat(timer.pending()).isEqualTo(1);
  }

  @Test
  void anIdleTimerParksWithoutATimeout() throws Exception {
    CompletableFuture<Thread> ran = new CompletableFuture<>();
    timer.schedule(() -> ran.complete(Thread.currentThread()), ofMillis(1));
    Thread thread = ran.get();
    while (thread.getState() != Thread.State.WAITING && !Thread.interrupted()) {
      Thread.onSpinWait();
    }
    timer.stop();
    assertThat(thread.isAlive()).isFalse();
  }

  @Test
  void aTaskThatReschedulesItselfForEverStarvesNoOtherAndCannotPreventAStop() throws Exception {
    AtomicInteger runs = new AtomicInteger();
    timer.schedule(
        new Runnable() {
          @Override
          public void run() {
            runs.incrementAndGet();
            try {
              timer.schedule(this, Duration.ZERO);
            } catch (RejectedExecutionException stopped) {
              // The test is over.
            }
          }
        },
        Duration.ZERO);
    CompletableFuture<Integer> other = new CompletableFuture<>();
    timer.schedule(() -> other.complete(runs.get()), ofMillis(20));

    assertThat(other.get()).isPositive();
    assertThat(timer.stop()).hasSizeLessThanOrEqualTo(1);
  }

  @Test
  void withAnExecutorATaskThatBlocksHarmsNoOther() throws Exception {
    try (WheelTimer timer = new WheelTimer(TimerOptions.defaults().withExecutor(pool))) {
      CompletableFuture<String> released = new CompletableFuture<>();
      CompletableFuture<String> finished = new CompletableFuture<>();
      timer.schedule(() -> finished.complete(released.join()), ofMillis(1));
      timer.schedule(() -> released.complete("by the second task"), ofMillis(5));
      assertThat(finished.get()).isEqualTo("by the second task");
    }
  }

  @Test
  void aTaskMayInterruptItsThreadAndStopTheTimer() throws Exception {
    Runnable never = () -> {};
    CompletableFuture<List<Object>> seen = new CompletableFuture<>();
    timer.schedule(never, Duration.ofDays(1));
    timer.schedule(() -> Thread.currentThread().interrupt(), ofMillis(1));
    timer.schedule(() -> seen.complete(List.of(Thread.interrupted(), timer.stop())), ofMillis(1));
    assertThat(seen.get()).containsExactly(false, List.of(never));
  }

  @Test
  void underRacingThreadsEachTaskRunsOnceOrIsCancelledAndNeverEarly() throws Exception {
    int threads = 4;
    int count = 200_000;
    AtomicReferenceArray<TimerHandle> handles = new AtomicReferenceArray<>(count);
    AtomicIntegerArray outcomes = new AtomicIntegerArray(count);
    long[] ranAt = new long[count];
    long[] notBefore = new long[count];
    CountDownLatch settled = new CountDownLatch(count);
    AtomicInteger next = new AtomicInteger();
    List<Callable<Void>> racers = new ArrayList<>();
    for (int t = 0; t < threads; t++) {
      SplittableRandom random = new SplittableRandom(t);
      racers.add(
          () -> {
            for (int i; (i = next.getAndIncrement()) < count; ) {
              int id = i;
              long delay = random.nextInt(3_000_000);
              notBefore[id] = System.nanoTime() + delay;
              Runnable task =
                  () -> {
                    ranAt[id] = System.nanoTime();
                    outcomes.incrementAndGet(id);
                    settled.countDown();
                  };
              handles.set(id, timer.schedule(task, delay, NANOSECONDS));

              // One thread moves any one task, so its last deadline is known.
              TimerHandle moved = id < 500 ? null : handles.get(id - 500);
              long movedTo = System.nanoTime() + delay;
              if (moved != null && moved.reschedule(delay, NANOSECONDS)) {
                notBefore[id - 500] = movedTo;
              }
              int victim = Math.max(0, id - random.nextInt(5000));
              if (handles.get(victim) != null && handles.get(victim).cancel()) {
                outcomes.incrementAndGet(victim);
                settled.countDown();
              }
            }
            return null;
          });
    }
    for (Future<Void> racer : pool.invokeAll(racers)) {
      racer.get();
    }
    settled.await();

    assertThat(timer.stop()).isEmpty();
    for (int id = 0; id < count; id++) {
      assertThat(outcomes.get(id)).isEqualTo(1);
      assertThat(handles.get(id).isCancelled() || ranAt[id] - notBefore[id] >= 0).isTrue();
    }
  }
}

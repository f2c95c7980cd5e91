package dev.duewheel.timer;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The settings of a thread-safe timer. Immutable: each {@code with} method returns a copy. */
public final class TimerOptions {
  private static final AtomicInteger THREADS = new AtomicInteger();
  private static final Duration MAX_RESOLUTION = Duration.ofDays(1);
  private static final TimerOptions DEFAULTS =
      new TimerOptions(Duration.ofNanos(1 << 14), null, Long.MAX_VALUE, TimerOptions::newThread);

  private final Duration resolution;
  private final @Nullable Executor executor;
  private final long maxPending;
  private final ThreadFactory threadFactory;

  private TimerOptions(
      Duration resolution,
      @Nullable Executor executor,
      long maxPending,
      ThreadFactory threadFactory) {
    this.resolution = resolution;
    this.executor = executor;
    this.maxPending = maxPending;
    this.threadFactory = threadFactory;
  }

  /** Returns a resolution of about 16 µs, no executor, no bound, and a non-daemon thread. */
  public static TimerOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Rounds deadlines up to a multiple of {@code resolution}. A fine one costs nothing while idle; a
   * coarse one lets near deadlines share a wake-up.
   *
   * @throws IllegalArgumentException unless it is from one nanosecond to one day
   */
  public TimerOptions withResolution(Duration resolution) {
    if (resolution.isNegative()
        || resolution.isZero()
        || resolution.compareTo(MAX_RESOLUTION) > 0) {
      throw new IllegalArgumentException(
          "resolution must be from 1 ns to 1 day, but is " + resolution);
    }
    return new TimerOptions(resolution, executor, maxPending, threadFactory);
  }

  /**
   * Runs tasks on {@code executor}, so that one that blocks delays no other. Its {@code execute}
   * should not block; a run that it refuses is reported and not made up for. The timer never shuts
   * it down.
   */
  public TimerOptions withExecutor(Executor executor) {
    return new TimerOptions(
        resolution, requireNonNull(executor, "executor"), maxPending, threadFactory);
  }

  /**
   * Refuses a new task while {@code maxPending} are pending. A repeating task counts until it is
   * cancelled.
   *
   * @throws IllegalArgumentException if it is less than 1
   */
  public TimerOptions withMaxPending(long maxPending) {
    if (maxPending < 1) {
      throw new IllegalArgumentException("maxPending must be at least 1, but is " + maxPending);
    }
    return new TimerOptions(resolution, executor, maxPending, threadFactory);
  }

  /** Makes the timer's thread with {@code threadFactory}. */
  public TimerOptions withThreadFactory(ThreadFactory threadFactory) {
    return new TimerOptions(
        resolution, executor, maxPending, requireNonNull(threadFactory, "threadFactory"));
  }

  /** Returns what deadlines are rounded up to. */
  public Duration resolution() {
    return resolution;
  }

  /** Returns the executor, or nothing if tasks run on the timer's thread. */
  public Optional<Executor> executor() {
    return Optional.ofNullable(executor);
  }

  /** Returns the bound on pending tasks, or {@code Long.MAX_VALUE} if there is none. */
  public long maxPending() {
    return maxPending;
  }

  /** Returns what makes the timer's thread. */
  public ThreadFactory threadFactory() {
    return threadFactory;
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "duewheel-timer-" + THREADS.incrementAndGet());
    thread.setDaemon(false);
    return thread;
  }
}

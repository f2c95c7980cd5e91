package dev.duewheel.timer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.duewheel.timer.internal.Driver;
import dev.duewheel.timer.internal.Repeat;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * A thread-safe timer that needs no tuning. A task runs once or is cancelled, never both, and never
 * early by {@link System#nanoTime}.
 *
 * <p>Without an {@linkplain TimerOptions#withExecutor executor}, tasks run one at a time on the
 * timer's thread, so they should be short. What a task throws is logged to the {@link
 * System.Logger} {@code dev.duewheel.timer}, and stops neither the timer nor the task's repeats.
 * The thread starts with the first task, and by default keeps the JVM alive until {@link #stop}.
 *
 * <p>A delay of zero or less means as soon as possible, and one too long to count means never.
 * Every {@code schedule} method throws {@link RejectedExecutionException} if the timer is stopped
 * or {@linkplain TimerOptions#withMaxPending full}.
 *
 * <pre>{@code
 * TimerHandle idle = timer.schedule(connection::close, Duration.ofSeconds(30));
 * connection.onHeartbeat(() -> idle.reschedule(Duration.ofSeconds(30)));
 * }</pre>
 */
public final class WheelTimer implements AutoCloseable {
  private final Driver driver;

  /** Makes a timer with the {@linkplain TimerOptions#defaults default options}. */
  public WheelTimer() {
    this(TimerOptions.defaults());
  }

  /** Makes a timer. */
  public WheelTimer(TimerOptions options) {
    this(new Driver(options, System::nanoTime));
  }

  WheelTimer(Driver driver) {
    this.driver = driver;
  }

  /** Runs a task once, after a delay. */
  public TimerHandle schedule(Runnable task, long delay, TimeUnit unit) {
    return add(new TaskAlarm(driver, task), unit.toNanos(delay));
  }

  /** Runs a task once, after a delay. */
  public TimerHandle schedule(Runnable task, Duration delay) {
    return schedule(task, NANOSECONDS.convert(delay), NANOSECONDS);
  }

  /**
   * Runs a task after {@code initialDelay}, and then a period after each deadline. Runs never
   * overlap; those that fall behind follow each other at once.
   *
   * @throws IllegalArgumentException if the period is not positive
   */
  public TimerHandle scheduleAtFixedRate(Runnable task, Duration initialDelay, Duration period) {
    Repeat repeat = Repeat.atRate(NANOSECONDS.convert(period), NANOSECONDS);
    return add(new TaskAlarm.Repeating(driver, task, repeat), NANOSECONDS.convert(initialDelay));
  }

  /**
   * Runs a task after {@code initialDelay}, and then {@code delay} after each run ends.
   *
   * @throws IllegalArgumentException if {@code delay} is not positive
   */
  public TimerHandle scheduleWithFixedDelay(Runnable task, Duration initialDelay, Duration delay) {
    Repeat repeat = Repeat.withDelay(NANOSECONDS.convert(delay), NANOSECONDS);
    return add(new TaskAlarm.Repeating(driver, task, repeat), NANOSECONDS.convert(initialDelay));
  }

  /** Returns how many tasks wait for their deadline. */
  public long pending() {
    return driver.pending();
  }

  /**
   * Stops the timer for good, cancels the tasks that wait for their deadline, and returns them,
   * earliest first. A second call returns none.
   *
   * <p>Waits for a task that is running on the timer's thread, unless that task is the caller or
   * the caller is interrupted. Tasks already given to the executor are left to it.
   */
  public List<Runnable> stop() {
    List<Runnable> tasks = driver.stop().stream().map(alarm -> ((TaskAlarm) alarm).task()).toList();
    driver.awaitThread(false);
    return tasks;
  }

  /** Stops the timer as {@link #stop} does, and drops the tasks that wait. */
  @Override
  public void close() {
    stop();
  }

  private TimerHandle add(TaskAlarm alarm, long delayNanos) {
    if (!driver.schedule(alarm, delayNanos)) {
      throw new RejectedExecutionException("the timer is stopped");
    }
    return alarm;
  }
}

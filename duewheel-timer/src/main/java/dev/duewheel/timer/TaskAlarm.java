package dev.duewheel.timer;

import static java.util.Objects.requireNonNull;

import dev.duewheel.timer.internal.Alarm;
import dev.duewheel.timer.internal.Driver;
import dev.duewheel.timer.internal.Repeat;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The alarm behind a {@link TimerHandle}: 32 bytes if it runs once. */
sealed class TaskAlarm extends Alarm implements TimerHandle {

  /** Null once cancelled. Only a repeating run can race with that, and either value suits it. */
  private @Nullable Runnable task;

  static final class Repeating extends TaskAlarm {
    private final Repeat repeat;

    Repeating(Driver driver, Runnable task, Repeat repeat) {
      super(driver, task);
      this.repeat = repeat;
    }

    @Override
    protected Repeat repeat() {
      return repeat;
    }
  }

  TaskAlarm(Driver driver, Runnable task) {
    super(driver);
    this.task = requireNonNull(task, "task");
  }

  Runnable task() {
    return requireNonNull(task);
  }

  @Override
  protected void runTask() {
    Runnable current = task;
    if (current != null) {
      current.run();
    }
  }

  @Override
  public boolean cancel() {
    if (!disarm()) {
      return false;
    }
    task = null;
    return true;
  }

  @Override
  public boolean reschedule(long delay, TimeUnit unit) {
    return moveTo(delay, unit);
  }

  @Override
  public boolean isPending() {
    return willRun();
  }

  @Override
  public boolean isCancelled() {
    return wasCancelled();
  }

  @Override
  public Duration remaining() {
    return Duration.ofNanos(remainingNanos());
  }
}

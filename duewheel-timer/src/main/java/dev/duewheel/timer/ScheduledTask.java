package dev.duewheel.timer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.duewheel.timer.internal.Alarm;
import dev.duewheel.timer.internal.Driver;
import dev.duewheel.timer.internal.Repeat;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A future of {@link WheelScheduledExecutor}, and the alarm that runs it. */
class ScheduledTask<V> extends FutureTask<V> implements RunnableScheduledFuture<V> {
  final class Trigger extends Alarm {
    Trigger(Driver driver) {
      super(driver);
    }

    ScheduledTask<V> task() {
      return ScheduledTask.this;
    }

    @Override
    protected Repeat repeat() {
      return repeat;
    }

    @Override
    protected void handOver(Executor executor) {
      workload.fired.add(task());
      super.handOver(executor);
    }

    @Override
    protected void refused(Throwable cause) {
      workload.fired.remove(task());
      setException(cause);
    }

    @Override
    protected void runTask() {
      runCounted();
    }

    void withdraw() {
      disarm();
    }

    long delayNanos() {
      return remainingNanos();
    }

    int compareTo(ScheduledTask<?> other) {
      return compareDeadlines(other.trigger);
    }
  }

  final Trigger trigger;
  private final Workload workload;
  private final Repeat repeat;

  // Guarded by the trigger's monitor, which users cannot reach.
  private @Nullable Thread runner;
  private boolean retired;

  ScheduledTask(Driver driver, Workload workload, Callable<V> callable, Repeat repeat) {
    super(callable);
    this.workload = workload;
    this.repeat = repeat;
    this.trigger = new Trigger(driver);
  }

  @Override
  public void run() {
    if (isPeriodic()) {
      runAndReset();
    } else {
      super.run();
    }
  }

  @Override
  public boolean isPeriodic() {
    return repeat.periodNanos() != 0;
  }

  @Override
  public long getDelay(TimeUnit unit) {
    return unit.convert(trigger.delayNanos(), NANOSECONDS);
  }

  @Override
  public int compareTo(Delayed other) {
    return other instanceof ScheduledTask<?> task
        ? trigger.compareTo(task)
        : Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
  }

  @Override
  protected void done() {
    trigger.withdraw();
    if (isPeriodic()) {
      workload.periodic.remove(this);
    }
    retire();
  }

  /** Stops the executor from running or awaiting this task, and returns false if it was so. */
  boolean retire() {
    synchronized (trigger) {
      if (retired) {
        return false;
      }
      retired = true;
    }
    workload.leave();
    return true;
  }

  /** Interrupts the task if it is running, or else retires it. Returns whether this retired it. */
  boolean halt() {
    synchronized (trigger) {
      if (runner != null) {
        runner.interrupt();
        return false;
      }
      return retire();
    }
  }

  private void runCounted() {
    workload.fired.add(this);
    synchronized (trigger) {
      if (retired) {
        workload.fired.remove(this);
        return;
      }
      runner = Thread.currentThread();
      // A run counts apart from its task, which a cancel may complete while the run goes on.
      workload.enterRun();
    }
    try {
      if (workload.isHalted()) {
        Thread.currentThread().interrupt();
      }
      run();
    } finally {
      workload.fired.remove(this);
      synchronized (trigger) {
        runner = null;
      }
      workload.leave();
    }
  }
}

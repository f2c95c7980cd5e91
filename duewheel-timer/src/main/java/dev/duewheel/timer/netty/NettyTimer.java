package dev.duewheel.timer.netty;

import static java.util.Objects.requireNonNull;

import dev.duewheel.timer.TimerOptions;
import dev.duewheel.timer.internal.Alarm;
import dev.duewheel.timer.internal.Driver;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * A replacement for Netty's {@code HashedWheelTimer}, with no tick or wheel size to choose. It
 * behaves as {@link dev.duewheel.timer.WheelTimer} does.
 */
public final class NettyTimer implements Timer {
  /** The driver's owner is this timer, which saves each timeout a field and eight bytes. */
  private static final class NettyTimeout extends Alarm implements Timeout {
    private final TimerTask task;

    NettyTimeout(Driver driver, TimerTask task) {
      super(driver);
      this.task = task;
    }

    @Override
    protected void runTask() throws Exception {
      task.run(this);
    }

    @Override
    public Timer timer() {
      return (Timer) owner();
    }

    @Override
    public TimerTask task() {
      return task;
    }

    @Override
    public boolean isExpired() {
      return hasFired();
    }

    @Override
    public boolean isCancelled() {
      return wasCancelled();
    }

    @Override
    public boolean cancel() {
      return disarm();
    }
  }

  private final Driver driver;

  /** Makes a timer with the {@linkplain TimerOptions#defaults default options}. */
  public NettyTimer() {
    this(TimerOptions.defaults());
  }

  /** Makes a timer whose thread comes from {@code threadFactory}. */
  public NettyTimer(ThreadFactory threadFactory) {
    this(TimerOptions.defaults().withThreadFactory(threadFactory));
  }

  /** Makes a timer. */
  public NettyTimer(TimerOptions options) {
    this(new Driver(options, System::nanoTime));
  }

  NettyTimer(Driver driver) {
    this.driver = driver;
    driver.setOwner(this);
  }

  /**
   * Runs a task once, after a delay.
   *
   * @throws IllegalStateException if the timer is stopped
   * @throws RejectedExecutionException if it is {@linkplain TimerOptions#withMaxPending full}
   */
  @Override
  public Timeout newTimeout(TimerTask task, long delay, TimeUnit unit) {
    NettyTimeout timeout = new NettyTimeout(driver, requireNonNull(task, "task"));
    if (!driver.schedule(timeout, unit.toNanos(delay))) {
      throw new IllegalStateException("the timer is stopped");
    }
    return timeout;
  }

  /**
   * Cancels the timeouts that have not expired, and returns them. A task that is running on the
   * timer's thread is interrupted and awaited, unless it is the caller.
   */
  @Override
  public Set<Timeout> stop() {
    Set<Timeout> cancelled = new LinkedHashSet<>();
    driver.stop().forEach(alarm -> cancelled.add((Timeout) alarm));
    driver.awaitThread(true);
    return Collections.unmodifiableSet(cancelled);
  }

  /** Returns how many timeouts have neither expired nor been cancelled. */
  public long pendingTimeouts() {
    return driver.pending();
  }
}

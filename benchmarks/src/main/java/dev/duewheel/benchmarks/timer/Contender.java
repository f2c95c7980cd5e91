package dev.duewheel.benchmarks.timer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.duewheel.timer.TimerHandle;
import dev.duewheel.timer.WheelTimer;
import dev.duewheel.timer.netty.NettyTimer;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.SystemTimerReaper;

/** A thread-safe timer under test. A JVM uses only one, so calls through this type inline. */
interface Contender {
  /** A task that every contender takes without a wrapper of the benchmark's making. */
  interface Task extends Runnable, TimerTask {
    @Override
    default void run(Timeout timeout) {
      run();
    }
  }

  Object schedule(Task task, long delayNanos);

  void cancel(Object handle);

  /** Pushes a pending timer later in the best way the timer has, and returns its handle. */
  default Object postpone(Object handle, Task task, long delayNanos) {
    cancel(handle);
    return schedule(task, delayNanos);
  }

  /** Waits until the timer's thread has worked off all that was queued for it. */
  default void drain() throws InterruptedException {
    CountDownLatch reached = new CountDownLatch(1);
    // Long overdue, so that a Netty wheel whose ticks lag behind the clock runs it at its next one.
    schedule(reached::countDown, -3_600_000_000_000L);
    reached.await();
  }

  /** Makes the contender of that name; Netty's is {@code netty-TICK_MILLIS-SLOTS}. */
  static Contender named(String name) {
    String[] parts = name.split("-", -1);
    if (parts.length == 3 && parts[0].equals("netty")) {
      return new Netty(
          new HashedWheelTimer(Long.parseLong(parts[1]), MILLISECONDS, Integer.parseInt(parts[2])));
    }
    return switch (name) {
      case "duewheel" -> new Duewheel(new WheelTimer());
      case "adapter" -> new Netty(new NettyTimer());
      case "jdk" -> new Jdk();
      case "kafka" -> new Kafka();
      case "floor" -> new Floor();
      case "locked" -> new LockedDesign();
      case "queued" -> new QueuedDesign();
      default -> throw new IllegalArgumentException("there is no contender named " + name);
    };
  }

  record Duewheel(WheelTimer timer) implements Contender {
    @Override
    public Object schedule(Task task, long delayNanos) {
      return timer.schedule(task, delayNanos, NANOSECONDS);
    }

    @Override
    public void cancel(Object handle) {
      ((TimerHandle) handle).cancel();
    }

    @Override
    public Object postpone(Object handle, Task task, long delayNanos) {
      if (!((TimerHandle) handle).reschedule(delayNanos, NANOSECONDS)) {
        throw new IllegalStateException("the timer was not pending");
      }
      return handle;
    }
  }

  /** No timer at all: only what any must do. It reads the clock, makes a handle, and marks it. */
  final class Floor implements Contender {
    @Override
    public Object schedule(Task task, long delayNanos) {
      return new AtomicLong(System.nanoTime() + delayNanos);
    }

    @Override
    public void cancel(Object handle) {
      ((AtomicLong) handle).getAndSet(0);
    }

    @Override
    public Object postpone(Object handle, Task task, long delayNanos) {
      ((AtomicLong) handle).getAndSet(System.nanoTime() + delayNanos);
      return handle;
    }

    @Override
    public void drain() {}
  }

  record Netty(Timer timer) implements Contender {
    @Override
    public Object schedule(Task task, long delayNanos) {
      return timer.newTimeout(task, delayNanos, NANOSECONDS);
    }

    @Override
    public void cancel(Object handle) {
      ((Timeout) handle).cancel();
    }
  }

  final class Jdk implements Contender {
    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);

    Jdk() {
      executor.setRemoveOnCancelPolicy(true);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It is the handle.
    public Object schedule(Task task, long delayNanos) {
      return executor.schedule(task, delayNanos, NANOSECONDS);
    }

    @Override
    public void cancel(Object handle) {
      ((Future<?>) handle).cancel(false);
    }
  }

  /** Kafka's timer counts whole milliseconds, so delays are rounded up for it. */
  final class Kafka implements Contender {
    private final SystemTimerReaper timer = new SystemTimerReaper("reaper", new SystemTimer("t"));

    @Override
    public Object schedule(Task task, long delayNanos) {
      var entry = new KafkaTask(task, (delayNanos + 999_999) / 1_000_000);
      timer.add(entry);
      return entry;
    }

    @Override
    public void cancel(Object handle) {
      ((KafkaTask) handle).cancel();
    }
  }

  final class KafkaTask extends org.apache.kafka.server.util.timer.TimerTask {
    private final Task task;

    KafkaTask(Task task, long delayMillis) {
      super(delayMillis);
      this.task = task;
    }

    @Override
    public void run() {
      task.run();
    }
  }
}

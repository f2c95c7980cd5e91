package dev.duewheel.benchmarks.timer;

import dev.duewheel.timer.TimingWheel;
import dev.duewheel.timer.TimingWheel.Handle;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** A design to compare throughput with: the same wheel under one lock, polled every millisecond. */
@SuppressWarnings("unchecked")
final class LockedDesign implements Contender {
  private final ReentrantLock lock = new ReentrantLock();
  private final TimingWheel<Task> wheel = new TimingWheel<>(System.nanoTime(), 1 << 14);

  LockedDesign() {
    new Thread(this::work).start();
  }

  @Override
  public Object schedule(Task task, long delayNanos) {
    long deadline = System.nanoTime() + delayNanos;
    lock.lock();
    try {
      return wheel.schedule(task, deadline);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void cancel(Object handle) {
    lock.lock();
    try {
      wheel.cancel((Handle<Task>) handle);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Object postpone(Object handle, Task task, long delayNanos) {
    long deadline = System.nanoTime() + delayNanos;
    lock.lock();
    try {
      wheel.reschedule((Handle<Task>) handle, deadline);
      return handle;
    } finally {
      lock.unlock();
    }
  }

  private void work() {
    while (true) {
      LockSupport.parkNanos(1_000_000);
      lock.lock();
      try {
        wheel.poll(System.nanoTime(), Integer.MAX_VALUE, Task::run);
      } finally {
        lock.unlock();
      }
    }
  }
}

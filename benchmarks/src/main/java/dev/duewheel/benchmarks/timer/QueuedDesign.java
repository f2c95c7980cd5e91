package dev.duewheel.benchmarks.timer;

import dev.duewheel.timer.TimingWheel;
import dev.duewheel.timer.TimingWheel.Handle;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * A design to compare throughput with: the same wheel, owned by one thread that callers reach
 * through a lock-free queue. Postponing is one compare-and-set, and queues nothing.
 */
final class QueuedDesign implements Contender {
  private static final long DONE = Long.MIN_VALUE;

  /** Its value is its deadline, or {@link #DONE}. */
  private static final class Entry extends AtomicLong {
    final Task task;
    @Nullable Handle<Entry> filed;

    Entry(Task task, long deadline) {
      super(deadline);
      this.task = task;
    }
  }

  private final ManyToOneConcurrentArrayQueue<Entry> changed =
      new ManyToOneConcurrentArrayQueue<>(1 << 18);
  private final TimingWheel<Entry> wheel = new TimingWheel<>(System.nanoTime(), 1 << 14);

  QueuedDesign() {
    new Thread(this::work).start();
  }

  @Override
  public Object schedule(Task task, long delayNanos) {
    Entry entry = new Entry(task, System.nanoTime() + delayNanos);
    send(entry);
    return entry;
  }

  @Override
  public void cancel(Object handle) {
    if (((Entry) handle).getAndSet(DONE) != DONE) {
      send((Entry) handle);
    }
  }

  @Override
  public Object postpone(Object handle, Task task, long delayNanos) {
    Entry entry = (Entry) handle;
    long deadline = entry.get();
    if (deadline != DONE) {
      entry.compareAndSet(deadline, System.nanoTime() + delayNanos);
    }
    return handle;
  }

  private void send(Entry entry) {
    while (!changed.offer(entry)) {
      LockSupport.parkNanos(1);
    }
  }

  private void work() {
    while (true) {
      if (changed.drain(this::apply) < 10_000) {
        LockSupport.parkNanos(1_000_000);
      }
      wheel.poll(System.nanoTime(), Integer.MAX_VALUE, this::fire);
    }
  }

  private void apply(Entry entry) {
    long deadline = entry.get();
    if (deadline != DONE) {
      entry.filed = wheel.schedule(entry, deadline);
    } else if (entry.filed != null) {
      wheel.cancel(entry.filed);
    }
  }

  private void fire(Entry entry) {
    long deadline = entry.get();
    if (deadline != DONE && deadline <= System.nanoTime() && entry.compareAndSet(deadline, DONE)) {
      entry.task.run();
    } else {
      apply(entry);
    }
  }
}

package dev.duewheel.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** A thread pool of the simulation, with the two behaviours that a {@link Life} must offer. */
final class Pool extends AbstractExecutorService {
  private final Life life;
  private final String name;
  private final int maxThreads;
  private final boolean queues;
  private final Deque<Runnable> tasks = new ArrayDeque<>();
  private final Deque<Thread> idle = new ArrayDeque<>();
  private int threads;
  private boolean shutDown;

  Pool(Life life, String name, int maxThreads, boolean queues) {
    this.life = life;
    this.name = name;
    this.maxThreads = maxThreads;
    this.queues = queues;
  }

  @Override
  public void execute(Runnable task) {
    if (!queues && (shutDown || (idle.isEmpty() && threads == maxThreads))) {
      throw new RejectedExecutionException();
    }
    if (shutDown) {
      task.run();
      return;
    }
    tasks.add(task);
    if (!idle.isEmpty()) {
      life.unpark(idle.pop());
    } else if (threads < maxThreads) {
      life.start(name + "-" + ++threads, this::work);
    }
  }

  @Override
  public void shutdown() {
    shutDown = true;
  }

  @Override
  public boolean isShutdown() {
    return shutDown;
  }

  @Override
  public List<Runnable> shutdownNow() {
    throw new UnsupportedOperationException("the engine lets its tasks end");
  }

  @Override
  public boolean isTerminated() {
    throw new UnsupportedOperationException("the engine does not wait for its pools");
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return isTerminated();
  }

  /** It ends with its node. */
  private void work() {
    while (true) {
      if (tasks.isEmpty()) {
        idle.push(Thread.currentThread());
        life.park(Long.MAX_VALUE);
        idle.remove(Thread.currentThread());
      } else {
        tasks.remove().run();
      }
    }
  }
}

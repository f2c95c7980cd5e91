package dev.duewheel.internal.node;

import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The real thing. Its threads are daemons: all that matters is on disk. */
public final class JvmHost implements Host {
  private static final long IDLE_SECONDS = 30;

  private final SecureRandom random = new SecureRandom();

  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public long random(long origin, long bound) {
    return random.nextLong(origin, bound);
  }

  @Override
  public Thread newThread(String name, Runnable body) {
    Thread thread = new Thread(body, "duewheel-" + name);
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public ExecutorService queuedPool(String name, int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            numbered(name),
            (task, stopped) -> task.run());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  @Override
  public ExecutorService directPool(String name, int maxThreads) {
    return new ThreadPoolExecutor(
        0, maxThreads, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), numbered(name));
  }

  @Override
  public void park(long timeoutNanos) {
    LockSupport.parkNanos(timeoutNanos);
  }

  @Override
  public void unpark(Thread thread) {
    LockSupport.unpark(thread);
  }

  @Override
  public void join(Thread thread, long timeoutMillis) {
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(timeoutMillis);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void join(CompletableFuture<?> future) {
    future.join();
  }

  @Override
  public boolean await(CompletableFuture<?> future, long timeoutMillis)
      throws InterruptedException {
    try {
      future.get(timeoutMillis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return future.isDone();
    }
  }

  private ThreadFactory numbered(String name) {
    AtomicInteger count = new AtomicInteger();
    return task -> newThread(name + "-" + count.incrementAndGet(), task);
  }
}

package dev.duewheel.testsupport;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for something that gives no signal, such as the state of another process. */
public final class Await {
  /** Long enough for anything that is going to happen on a loaded machine. */
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  private Await() {}

  /** Returns once the condition holds, and fails if it does not within {@link #PATIENCE}. */
  public static void until(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (Thread.currentThread().isInterrupted()
          || System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("Gave up waiting until " + what);
      }
      LockSupport.parkNanos(20_000_000);
    }
  }
}

package dev.duewheel.timer.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for sections of nanoseconds to microseconds that never run a user's code. Not reentrant.
 *
 * <p>It keeps no queue, so unlocking is a plain store and needs no fence. A waiter spins, then
 * yields, then naps, so that a holder that lost its core gets it back.
 */
class SpinLock extends Padded {
  private static final int SPINS = 256;
  private static final int YIELDS = 16;
  private static final long NAP_NANOS = 20_000;
  private static final VarHandle HELD;

  static {
    try {
      HELD = MethodHandles.lookup().findVarHandle(SpinLock.class, "held", int.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private volatile int held;

  /** A hint that some thread waits. */
  private volatile boolean wanted;

  final void lock() {
    if (!HELD.compareAndSet(this, 0, 1)) {
      await();
    }
  }

  /** Gives a waiter the chance to go first; for a thread that locks again and again. */
  final void lockAfterOthers() {
    for (int i = 0; i < SPINS && wanted; i++) {
      Thread.onSpinWait();
    }
    lock();
  }

  final void unlock() {
    HELD.setRelease(this, 0);
  }

  private void await() {
    int tries = 0;
    while (held != 0 || !HELD.compareAndSet(this, 0, 1)) {
      if (!wanted) {
        wanted = true;
      }
      if (tries == SPINS + YIELDS) {
        LockSupport.parkNanos(this, NAP_NANOS);
      } else if (tries++ < SPINS) {
        Thread.onSpinWait();
      } else {
        yieldCore();
      }
    }
    wanted = false;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  private static void yieldCore() {
    Thread.yield();
  }
}

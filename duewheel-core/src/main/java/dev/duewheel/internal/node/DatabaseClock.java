package dev.duewheel.internal.node;

import dev.duewheel.internal.sql.Session;

/**
 * The database's clock, followed as an offset from the monotonic one. The offset is always the
 * lowest that the readings allow, so this clock is never ahead of the database's.
 */
public final class DatabaseClock implements EngineClock {
  /** Two clocks are taken to drift apart by no more than one part in this many. */
  private static final long DRIFT = 5_000;

  private volatile long offsetMicros = Long.MIN_VALUE / 2;
  private long readAtMicros = monotonicMicros();

  @Override
  public long micros() {
    return monotonicMicros() + offsetMicros;
  }

  /** Reads the database's clock, and returns it in epoch milliseconds. */
  synchronized long read(Session session) {
    long before = monotonicMicros();
    long database = session.clockMicros();
    long after = monotonicMicros();
    // A reply that came slowly says little, so an earlier, tighter reading may still be the best.
    long earlier = offsetMicros - (after - readAtMicros) / DRIFT;
    boolean steppedBack = earlier > database - before;
    offsetMicros = steppedBack ? database - after : Math.max(earlier, database - after);
    readAtMicros = after;
    return database / 1_000;
  }

  private static long monotonicMicros() {
    return System.nanoTime() / 1_000;
  }
}

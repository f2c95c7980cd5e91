package dev.duewheel.internal.node;

import dev.duewheel.internal.sql.Session;
import java.util.function.LongSupplier;

/**
 * The database's clock, followed as an offset from the monotonic one. The offset is always the
 * lowest that the readings allow, so this clock is never ahead of the database's.
 */
public final class DatabaseClock implements EngineClock {
  /** Two clocks are taken to drift apart by no more than one part in this many. */
  private static final long DRIFT = 5_000;

  private static final int FIRST_READINGS = 5;

  private final LongSupplier monotonicNanos;

  /** Until the first reading it is far in the past, so nothing is due. */
  private volatile Offset offset;

  private boolean everRead;

  /** How far the database's clock was ahead of the monotonic one, at the least, at some time. */
  private record Offset(long micros, long atMicros) {
    /** Allows for a database whose clock has run slow since. */
    long leastAt(long monotonicMicros) {
      return micros - (monotonicMicros - atMicros) / DRIFT;
    }
  }

  public DatabaseClock(LongSupplier monotonicNanos) {
    this.monotonicNanos = monotonicNanos;
    this.offset = new Offset(Long.MIN_VALUE / 2, monotonicMicros());
  }

  @Override
  public long micros() {
    long now = monotonicMicros();
    return now + offset.leastAt(now);
  }

  /** Reads the database's clock, and returns it in epoch milliseconds. */
  long read(Session session) {
    return read(session::clockMicros);
  }

  /** A first reading is slow, and would leave this clock behind, so more follow at once. */
  synchronized long read(LongSupplier databaseMicros) {
    for (int i = everRead ? 1 : FIRST_READINGS; i > 1; i--) {
      readOnce(databaseMicros);
    }
    return readOnce(databaseMicros);
  }

  private long readOnce(LongSupplier databaseMicros) {
    long before = monotonicMicros();
    long database = databaseMicros.getAsLong();
    long after = monotonicMicros();
    // A reply that came slowly says little, so an earlier, tighter reading may still be the best.
    long earlier = offset.leastAt(after);
    boolean steppedBack = earlier > database - before;
    offset =
        new Offset(steppedBack ? database - after : Math.max(earlier, database - after), after);
    everRead = true;
    return database / 1_000;
  }

  private long monotonicMicros() {
    return monotonicNanos.getAsLong() / 1_000;
  }
}

package dev.duewheel.micrometer;

import dev.duewheel.DuewheelException;
import dev.duewheel.Monitor;
import io.micrometer.core.instrument.Clock;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;

/** A value from the store, kept for a second, so that any number of scrapes cost one query. */
final class Reading {
  private static final long KEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Monitor monitor;
  private final DoubleSupplier query;
  private final Clock clock;
  private long readAtNanos;
  private double value;

  Reading(Monitor monitor, DoubleSupplier query, Clock clock) {
    this.monitor = monitor;
    this.query = query;
    this.clock = clock;
    this.readAtNanos = clock.monotonicTime() - KEEP_NANOS;
  }

  synchronized double value() {
    if (clock.monotonicTime() - readAtNanos >= KEEP_NANOS) {
      value = read();
      readAtNanos = clock.monotonicTime();
    }
    return value;
  }

  /** A scrape matters most while the store is away, so it must not wait for it then. */
  private double read() {
    try {
      return monitor.problem().isPresent() ? Double.NaN : query.getAsDouble();
    } catch (DuewheelException e) {
      return Double.NaN;
    }
  }
}

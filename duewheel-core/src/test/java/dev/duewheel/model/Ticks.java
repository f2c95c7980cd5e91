package dev.duewheel.model;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The model's time: whole ticks since a Monday at midnight, counted one by one. */
public enum Ticks {
  HOURS(ChronoUnit.HOURS),
  MILLIS(ChronoUnit.MILLIS);

  public static final Instant ZERO = Instant.parse("2031-01-06T00:00:00Z");

  private final ChronoUnit unit;

  Ticks(ChronoUnit unit) {
    this.unit = unit;
  }

  public Duration duration(long ticks) {
    return Duration.of(ticks, unit);
  }

  public Instant instant(long tick) {
    return ZERO.plus(tick, unit);
  }

  /** Fails unless the instant is a whole tick. */
  public long of(Instant instant) {
    long tick = unit.between(ZERO, instant);
    if (!instant.equals(instant(tick))) {
      throw new AssertionError(instant + " lies between two ticks");
    }
    return tick;
  }
}

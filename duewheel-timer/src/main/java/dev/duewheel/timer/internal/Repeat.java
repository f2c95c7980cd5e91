package dev.duewheel.timer.internal;

import java.util.concurrent.TimeUnit;

/**
 * How an alarm repeats.
 *
 * @param periodNanos zero if it does not
 * @param fixedRate whether the period counts from the last deadline, not from the last run's end
 */
public record Repeat(long periodNanos, boolean fixedRate) {
  /** Runs once. */
  public static final Repeat NEVER = new Repeat(0, false);

  /** Repeats a period after each deadline. */
  public static Repeat atRate(long period, TimeUnit unit) {
    return new Repeat(positive("period", period, unit), true);
  }

  /** Repeats a delay after each run ends. */
  public static Repeat withDelay(long delay, TimeUnit unit) {
    return new Repeat(positive("delay", delay, unit), false);
  }

  private static long positive(String name, long amount, TimeUnit unit) {
    long nanos = unit.toNanos(amount);
    if (nanos <= 0) {
      throw new IllegalArgumentException(name + " must be positive, but is " + amount + " " + unit);
    }
    return nanos;
  }
}

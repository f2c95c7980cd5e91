package dev.duewheel.internal.plan;

/** The occurrences of a schedule, in milliseconds since 1970. Immutable. */
public interface Plan {
  /** Stands for an occurrence that does not exist, or lies past the year 9999. */
  long NEVER = Long.MAX_VALUE;

  /** Returns the first occurrence strictly after {@code millis}, or {@link #NEVER}. */
  long nextAfter(long millis);
}

package dev.duewheel;

/** What becomes of a schedule's occurrences that are first seen too late. */
public enum Misfire {
  /** One event fires, for the latest, and says how many were missed. */
  ONCE,
  /** Each fires, with its own time. */
  ALL,
  /** None fires. */
  SKIP
}

package dev.duewheel;

/** When a subtask grants its allowance. */
public enum ExtendMode {
  /** At the next checkpoint, if it is unfinished then. One finished before buys nothing. */
  WHEN_DUE,
  /** The moment it is added. Finishing it takes nothing back. */
  WHEN_ADDED
}

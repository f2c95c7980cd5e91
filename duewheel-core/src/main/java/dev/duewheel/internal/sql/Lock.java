package dev.duewheel.internal.sql;

/** How a read treats rows that other transactions hold or change. */
public enum Lock {
  /** Takes no lock. */
  NONE,
  /** Locks the rows that are free, and leaves out the others. */
  SKIP,
  /** Locks every row, and waits for those that are held. */
  WAIT,
  /**
   * Reads rows that a lock on their deadline already guards, at their latest version, even in a
   * caller's transaction with an older snapshot.
   */
  GUARDED
}

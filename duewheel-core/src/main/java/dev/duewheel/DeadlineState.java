package dev.duewheel;

/** Where a deadline stands. The last three are verdicts, and never change. */
public enum DeadlineState {
  /** Its clock runs. */
  OPEN,
  /** Its clock stands still. */
  PAUSED,
  /** Time ran out with work unfinished. */
  EXPIRED,
  /** The work was done in time. */
  COMPLETED,
  /** It was withdrawn. */
  CANCELLED;

  /** Tells whether this is a verdict. */
  public boolean isClosed() {
    return this != OPEN && this != PAUSED;
  }
}

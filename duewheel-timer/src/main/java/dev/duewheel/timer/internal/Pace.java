package dev.duewheel.timer.internal;

/**
 * Tells when alarms fire so densely that waking for each tick would cost more than the alarms do.
 * The driver then naps between batches, as a network card moderates its interrupts.
 */
final class Pace {
  static final long NAP_NANOS = 1_000_000;

  private static final long WINDOW_NANOS = 10_000_000;

  /** 200,000 alarms a second. */
  private static final long BUSY_GAP_NANOS = 5_000;

  /** A single burst is no reason to nap, so the rate must hold for this many windows in a row. */
  private static final int BUSY_WINDOWS = 2;

  private long windowStart;
  private long fired;
  private int busyWindows;

  void fired(int count) {
    fired += count;
  }

  boolean isBusy(long now) {
    long elapsed = now - windowStart;
    if (elapsed >= WINDOW_NANOS) {
      busyWindows = fired >= elapsed / BUSY_GAP_NANOS ? Math.min(busyWindows + 1, BUSY_WINDOWS) : 0;
      windowStart = now;
      fired = 0;
    }
    return busyWindows == BUSY_WINDOWS;
  }
}

package dev.duewheel.timer;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A task's place in a {@link WheelTimer}. Any thread may use it, and so may the task itself. */
public sealed interface TimerHandle permits TaskAlarm {
  /**
   * Cancels the task and lets go of it at once. A repeating task's run that has already fired is
   * not interrupted, and is its last.
   *
   * @return true if this call cancelled it; false if it was cancelled before, or runs once and has
   *     fired
   */
  boolean cancel();

  /**
   * Moves the task's next run to {@code delay} from now, sooner or later than it was.
   *
   * @return true if it moved; false if it is cancelled, or has fired and does not yet wait again
   */
  boolean reschedule(long delay, TimeUnit unit);

  /** As {@link #reschedule(long, TimeUnit)}. */
  default boolean reschedule(Duration delay) {
    return reschedule(TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
  }

  /** Returns whether the task has yet to fire, or repeats, and is not cancelled. */
  boolean isPending();

  /** Returns whether the task was cancelled, by {@link #cancel} or by the timer's stop. */
  boolean isCancelled();

  /** Returns the time until the latest deadline set, negative once that has passed. */
  Duration remaining();
}

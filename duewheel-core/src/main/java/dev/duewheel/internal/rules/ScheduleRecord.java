package dev.duewheel.internal.rules;

/**
 * The whole state of a schedule.
 *
 * @param deleted a deleted schedule is kept for the retention time, for the sake of its sequence
 * @param plannedAtMillis when its recurrence was set; an interval with no start counts from there
 * @param missed the missed occurrences counted so far, while a long catch-up is under way
 * @param sequence that of the last event
 */
public record ScheduleRecord(
    ScheduleView view, boolean deleted, long plannedAtMillis, long missed, long sequence) {

  public String key() {
    return view.key();
  }

  public long wakeAtMillis() {
    return view.nextAtMillis();
  }
}

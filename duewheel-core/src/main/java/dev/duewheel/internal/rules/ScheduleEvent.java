package dev.duewheel.internal.rules;

import dev.duewheel.EventType;

/**
 * One firing of a schedule.
 *
 * @param view the schedule just after
 */
public record ScheduleEvent(long timeMillis, long sequence, ScheduleView view, long missed)
    implements RecordedEvent {

  @Override
  public Kind kind() {
    return Kind.SCHEDULE;
  }

  @Override
  public EventType type() {
    return EventType.SCHEDULE_FIRED;
  }

  @Override
  public String toString() {
    return describe();
  }
}

package dev.duewheel.internal.rules;

import dev.duewheel.Deadline;
import dev.duewheel.EventType;
import dev.duewheel.Schedule;
import dev.duewheel.internal.format.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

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
  public String key() {
    return view.key();
  }

  @Override
  public String topic() {
    return view.topic();
  }

  @Override
  public String payload() {
    return view.payload();
  }

  @Override
  public Optional<Deadline> deadline() {
    return Optional.empty();
  }

  @Override
  public Optional<Schedule> schedule() {
    return Optional.of(view);
  }

  @Override
  public List<String> unfinished() {
    return List.of();
  }

  @Override
  public Optional<Duration> offset() {
    return Optional.empty();
  }

  @Override
  public Optional<String> subtask() {
    return Optional.empty();
  }

  @Override
  public Optional<Duration> allowance() {
    return Optional.empty();
  }

  @Override
  public Optional<Duration> by() {
    return Optional.empty();
  }

  @Override
  public String toString() {
    return "Event[" + type().id() + " " + Text.quote(key()) + " at " + time() + "]";
  }
}

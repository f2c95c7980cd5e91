package dev.duewheel.internal.rules;

import dev.duewheel.internal.calendar.WorkingTime;
import org.jspecify.annotations.Nullable;

/** The calendars that the rules may ask for. A version never changes. */
public interface CalendarSource {
  /** Returns the current version, or null if there is no such calendar. */
  @Nullable CalendarRef current(String name);

  WorkingTime workingTime(CalendarRef calendar);
}

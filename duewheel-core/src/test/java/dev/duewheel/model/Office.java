package dev.duewheel.model;

import dev.duewheel.WorkCalendar;
import java.time.DayOfWeek;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.stream.LongStream;

/**
 * Working time in {@link Ticks#HOURS}: nine to five on weekdays. Outside the office, all counts.
 */
public final class Office {
  public static final String NAME = "office";
  public static final WorkCalendar CALENDAR = calendar();

  private Office() {}

  static long add(boolean office, long from, long ticks) {
    if (!office) {
      return from + ticks;
    }
    long at = from;
    for (long left = ticks; left > 0; at++) {
      left -= isOpen(at) ? 1 : 0;
    }
    return at;
  }

  static long between(boolean office, long from, long to) {
    return office
        ? LongStream.range(from, to).filter(Office::isOpen).count()
        : Math.max(0, to - from);
  }

  private static boolean isOpen(long hour) {
    long ofDay = Math.floorMod(hour, 24);
    return Math.floorMod(hour, 7 * 24) < 5 * 24 && ofDay >= 9 && ofDay < 17;
  }

  private static WorkCalendar calendar() {
    WorkCalendar.Builder calendar = WorkCalendar.builder(ZoneOffset.UTC);
    EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)
        .forEach(day -> calendar.hours(day, "09:00-17:00"));
    return calendar.build();
  }
}

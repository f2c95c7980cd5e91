package dev.duewheel.internal.calendar;

import dev.duewheel.WorkCalendar;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A running total of a calendar's hours on a wall clock that is never put forward or back: whole
 * weeks by multiplication, corrected by a table of the dates that differ from their weekday.
 */
final class WallClockHours {
  private static final long DAY_MILLIS = 86_400_000;
  private static final long MINUTE_MILLIS = 60_000;

  // Both are indexed by epoch day modulo 7.
  private final Day[] week = new Day[7];
  private final long[] weekMillisBefore = new long[8];

  private final long[] specialEpochDays;
  private final Day[] specialDays;
  private final long[] correctionMillisBefore;

  WallClockHours(WorkCalendar calendar) {
    Map<List<List<String>>, Day> shared = new HashMap<>();
    Function<List<List<String>>, Day> read = pair -> new Day(pair.get(0), pair.get(1));
    for (int i = 0; i < 7; i++) {
      var weekday = LocalDate.ofEpochDay(i).getDayOfWeek();
      week[i] = new Day(calendar.hours(weekday.minus(1)), calendar.hours(weekday));
      weekMillisBefore[i + 1] = weekMillisBefore[i] + week[i].workedBy(DAY_MILLIS);
    }
    // The morning after a special date differs too, when a span runs over midnight.
    specialEpochDays =
        Stream.concat(calendar.holidays().stream(), calendar.workdays().keySet().stream())
            .flatMapToLong(date -> LongStream.of(date.toEpochDay(), date.toEpochDay() + 1))
            .sorted()
            .distinct()
            .toArray();
    specialDays = new Day[specialEpochDays.length];
    correctionMillisBefore = new long[specialEpochDays.length + 1];
    for (int i = 0; i < specialEpochDays.length; i++) {
      LocalDate date = LocalDate.ofEpochDay(specialEpochDays[i]);
      specialDays[i] =
          shared.computeIfAbsent(
              List.of(calendar.hoursOn(date.minusDays(1)), calendar.hoursOn(date)), read);
      correctionMillisBefore[i + 1] =
          correctionMillisBefore[i]
              + specialDays[i].workedBy(DAY_MILLIS)
              - week[Math.floorMod(specialEpochDays[i], 7)].workedBy(DAY_MILLIS);
    }
  }

  /** Returns the total at a wall-clock time. Only differences between totals have a meaning. */
  long workedBy(long localMillis) {
    long epochDay = Math.floorDiv(localMillis, DAY_MILLIS);
    int weekday = Math.floorMod(epochDay, 7);
    int special = Arrays.binarySearch(specialEpochDays, epochDay);
    Day day = special >= 0 ? specialDays[special] : week[weekday];
    return Math.floorDiv(epochDay, 7) * weekMillisBefore[7]
        + weekMillisBefore[weekday]
        + correctionMillisBefore[special >= 0 ? special : -special - 1]
        + day.workedBy(localMillis - epochDay * DAY_MILLIS);
  }

  /** What is worked from midnight to midnight, the end of the night before included. */
  private static final class Day {
    private final Span[] spans;

    Day(List<String> dayBefore, List<String> sameDay) {
      var parts = new ArrayList<Span>();
      for (String text : dayBefore) {
        int endMinute = Span.parse("hours", text).endMinute() - Span.DAY_MINUTES;
        if (endMinute > 0) {
          parts.add(new Span(0, endMinute));
        }
      }
      for (String text : sameDay) {
        parts.add(Span.parse("hours", text));
      }
      spans = Span.merge(parts).toArray(Span[]::new);
    }

    long workedBy(long millisOfDay) {
      long worked = 0;
      for (Span span : spans) {
        long end = Math.min(millisOfDay, span.endMinute() * MINUTE_MILLIS);
        worked += Math.max(0, end - span.startMinute() * MINUTE_MILLIS);
      }
      return worked;
    }
  }
}

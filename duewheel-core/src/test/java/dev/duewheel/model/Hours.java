package dev.duewheel.model;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.WorkCalendar;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.stream.LongStream;

/** The model's time: whole hours since a Monday at midnight, counted one by one. */
public final class Hours {
  public static final Instant ZERO = Instant.parse("2031-01-06T00:00:00Z");
  public static final String CALENDAR = "office";
  public static final WorkCalendar OFFICE = office();

  private Hours() {}

  public static Instant instant(long hour) {
    return ZERO.plus(ofHours(hour));
  }

  /** Fails unless the instant is a whole hour. */
  public static long of(Instant instant) {
    long hour = Duration.between(ZERO, instant).toHours();
    assertThat(instant).isEqualTo(instant(hour));
    return hour;
  }

  static long add(boolean office, long from, long hours) {
    long at = from;
    for (long left = hours; left > 0; at++) {
      left -= counts(office, at) ? 1 : 0;
    }
    return at;
  }

  static long between(boolean office, long from, long to) {
    return LongStream.range(from, to).filter(hour -> counts(office, hour)).count();
  }

  private static boolean counts(boolean office, long hour) {
    long ofDay = Math.floorMod(hour, 24);
    return !office || (Math.floorMod(hour, 7 * 24) < 5 * 24 && ofDay >= 9 && ofDay < 17);
  }

  private static WorkCalendar office() {
    WorkCalendar.Builder calendar = WorkCalendar.builder(ZoneOffset.UTC);
    EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)
        .forEach(day -> calendar.hours(day, "09:00-17:00"));
    return calendar.build();
  }
}

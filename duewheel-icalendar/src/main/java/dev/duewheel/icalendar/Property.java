package dev.duewheel.icalendar;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One property of an event. Its name and its parameters' names are in upper case. */
record Property(String name, Map<String, String> parameters, String value, Line line) {
  private static final LocalTime LAST_SECOND = LocalTime.of(23, 59, 59);
  private static final Pattern STAMP =
      Pattern.compile(
          "(\\d{4})-?(\\d\\d)-?(\\d\\d)(?:T(\\d\\d):?(\\d\\d):?(\\d\\d)(Z)?)?",
          Pattern.CASE_INSENSITIVE);

  /** Reads a date or a time in this property. One in UTC is moved to {@code zone}. */
  LocalDateTime wallClock(String stamp, ZoneId zone) {
    Matcher parts = STAMP.matcher(stamp.strip());
    if (!parts.matches()) {
      throw line.refuse("needs a date like 20311001 or 20311001T000000");
    }
    LocalDateTime written;
    try {
      LocalDate date = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
      written = date.atTime(number(parts, 4), number(parts, 5), number(parts, 6));
    } catch (DateTimeException e) {
      throw line.refuse("has a date that does not exist: " + e.getMessage());
    }
    // Writers that have no use for zones put a Z after the first or last second of a plain date.
    LocalTime time = written.toLocalTime();
    return parts.group(7) == null || time.equals(LocalTime.MIDNIGHT) || time.equals(LAST_SECOND)
        ? written
        : LocalDateTime.ofInstant(written.toInstant(ZoneOffset.UTC), zone);
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}

package dev.duewheel.icalendar;

import dev.duewheel.InvalidInputException;
import dev.duewheel.TooLargeException;
import dev.duewheel.WorkCalendar;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The holidays in an iCalendar file, as Google, Outlook and Apple export it.
 *
 * <pre>{@code
 * calendar = ICalendarHolidays.read(Files.readAllBytes(path), calendar.zone()).addTo(calendar);
 * }</pre>
 *
 * <p>Each day of an event that is all-day, or runs from midnight to midnight, is a holiday. Events
 * that repeat are followed to the end of 2099, and days before 1970 are dropped. Left out, and
 * listed by {@link #skipped}, are events that are cancelled or have a time of day, Google's
 * observances, and, where Apple marks days off and make-up working days, all but the days off.
 * Nothing is fetched from the network.
 */
public final class ICalendarHolidays {
  private static final int MAX_BYTES = 4 * 1024 * 1024;
  private static final int MAX_DATES = 20_000;

  private final NavigableSet<LocalDate> dates = new TreeSet<>();
  private final List<String> skipped = new ArrayList<>();

  private ICalendarHolidays() {}

  /**
   * Reads a file of at most 4 MiB, in UTF-8 or UTF-16.
   *
   * @param zone the calendar's zone, which gives a date to times written in UTC
   * @throws InvalidInputException naming the line and the cause, if the file is damaged, or holds
   *     no holiday or more than 20,000
   */
  public static ICalendarHolidays read(byte[] file, ZoneId zone) {
    if (file.length > MAX_BYTES) {
      throw new TooLargeException(Line.FIELD, "is larger than 4 MiB; export the holidays alone");
    }
    List<Event> events = EventReader.read(Line.split(file), zone);
    // An event with a RECURRENCE-ID moves or cancels one occurrence of the series with its UID.
    Map<String, Set<LocalDate>> replaced = new HashMap<>();
    for (Event event : events) {
      event
          .replacedDate()
          .ifPresent(date -> replaced.computeIfAbsent(event.uid(), u -> new HashSet<>()).add(date));
    }
    var holidays = new ICalendarHolidays();
    var budget = new Budget();
    boolean daysOffAreMarked = events.stream().anyMatch(Event::isMarkedAsDayOff);
    for (Event event : events) {
      event
          .reasonToSkip(daysOffAreMarked)
          .ifPresentOrElse(
              holidays.skipped::add,
              () -> holidays.add(event, replaced.getOrDefault(event.uid(), Set.of()), budget));
    }
    if (holidays.dates.isEmpty()) {
      String example = holidays.skipped.isEmpty() ? "" : " (" + holidays.skipped.get(0) + ")";
      throw new InvalidInputException(
          Line.FIELD, "holds no holiday" + example + "; export a calendar of all-day events");
    }
    return holidays;
  }

  /** Returns the holidays. */
  public NavigableSet<LocalDate> dates() {
    return Collections.unmodifiableNavigableSet(dates);
  }

  /** Returns one line of text for each event that was left out, saying where it is and why. */
  public List<String> skipped() {
    return Collections.unmodifiableList(skipped);
  }

  /** Returns a calendar with these holidays as well as its own. Its make-up days still win. */
  public WorkCalendar addTo(WorkCalendar calendar) {
    WorkCalendar.Builder builder = calendar.toBuilder();
    dates.forEach(builder::holiday);
    return builder.build();
  }

  private void add(Event event, Set<LocalDate> replaced, Budget budget) {
    long days = event.lengthInDays();
    boolean isSeries = event.replacedDate().isEmpty();
    for (LocalDate first : event.firstDays(budget)) {
      if (isSeries && replaced.contains(first)) {
        continue;
      }
      budget.spend(days, event.begin());
      first
          .datesUntil(first.plusDays(days))
          .filter(date -> date.getYear() >= 1970 && date.getYear() <= 9999)
          .forEach(dates::add);
      if (dates.size() > MAX_DATES) {
        throw event
            .begin()
            .refuse(
                "takes the file past " + MAX_DATES + " holidays; give the event an earlier end");
      }
    }
  }
}

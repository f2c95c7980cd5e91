package dev.duewheel.internal.calendar;

import static java.time.DayOfWeek.MONDAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.InvalidInputException;
import dev.duewheel.WorkCalendar;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarJsonTest {
  @Test
  void writesOneSpellingOfWhatItReads() {
    WorkCalendar calendar =
        CalendarJson.read(
            """
            {"hours": {"Tuesday": ["9:00 - 12:00", "11:00-18:00"], "sat": [],
                       "MON": ["13:00-18:00", "09:00-12:00"]},
             "zone": "Asia/Shanghai", "holidays": ["2031-10-01", "2031-10-01"],
             "workdays": {"2031-09-28": ["06:00-23:00", "22:00-08:00"]}}
            """);
    assertThat(CalendarJson.write(calendar))
        .isEqualTo(
            """
            {"zone":"Asia/Shanghai",\
            "hours":{"mon":["09:00-12:00","13:00-18:00"],"tue":["09:00-18:00"]},\
            "holidays":["2031-10-01"],"workdays":{"2031-09-28":["06:00-24:00","24:00-08:00"]}}\
            """);
    assertThat(calendar.toBuilder().build()).isEqualTo(calendar).hasSameHashCodeAs(calendar);
    assertThat(calendar.toBuilder().hours(MONDAY).build()).isNotEqualTo(calendar);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"zone": "UTC"}                       | no working time
          {"hours": {"mon": ["09:00-17:00"]}}   | zone: is missing
          {"holidys": []}                       | did you mean "holidays"?
          {"hours": {"thurs": []}}              | did you mean "thu"?
          {"hours": {"mon-fri": []}}            | give each day its own entry
          {"hours": {"mon": [], "Monday": []}}  | given twice
          {"hours": {"mon": "09:00-17:00"}}     | hours.mon: found "09:00-17:00"; give a list
          {"hours": {"mon": ["09:00-25:00"]}}   | hours.mon: "09:00-25:00" is not a span
          {"hours": {"mon": ["00:00-00:00"]}}   | a whole day is "00:00-24:00"
          {"holidays": ["2031-02-30"]}          | "2031-02-30" is not a date
          {"holidays": ["1900-01-01"]}          | out of range
          {"workdays": {"2031-09-28": []}}      | make it a holiday
          {"holidays": [                        | not JSON
          []                                    | give an object
          """)
  void refusesWithTheCause(String json, String cause) {
    assertThatThrownBy(() -> CalendarJson.read(json))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theNumberOfHolidaysIsBounded() {
    var builder = WorkCalendar.builder(ZoneOffset.UTC);
    for (int day = 0; day < 20_000; day++) {
      builder.holiday(LocalDate.ofEpochDay(day));
    }
    assertThatThrownBy(() -> builder.holiday(LocalDate.ofEpochDay(20_000)))
        .hasMessageContaining("limit of 20000");
  }
}

package dev.duewheel.icalendar;

/** Bounds the dates that one file makes us look at: a short rule can stand for millions. */
final class Budget {
  private long datesLeft = 500_000;

  void require(long dates, Line line) {
    if (dates > datesLeft) {
      throw line.refuse("brings too many dates to work through; give events an earlier end");
    }
  }

  void spend(long dates, Line line) {
    require(dates, line);
    datesLeft -= dates;
  }
}

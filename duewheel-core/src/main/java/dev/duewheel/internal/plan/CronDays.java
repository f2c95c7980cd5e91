package dev.duewheel.internal.plan;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/**
 * The days that a day field picks. Whatever the field says, they depend only on a month's length
 * and on the weekday of its first day, so 28 masks hold them all. Weekdays count from Sunday as 0.
 */
final class CronDays {
  static final CronDays NONE = where((day, weekday, length) -> false);

  /** Decides for one day of a month. */
  interface Rule {
    boolean picks(int day, int weekday, int monthLength);
  }

  private final int[] masks = new int[4 * 7];

  private CronDays() {}

  static CronDays where(Rule rule) {
    var days = new CronDays();
    for (int length = 28; length <= 31; length++) {
      for (int firstWeekday = 0; firstWeekday < 7; firstWeekday++) {
        for (int day = 1; day <= length; day++) {
          if (rule.picks(day, (firstWeekday + day - 1) % 7, length)) {
            days.masks[index(length, firstWeekday)] |= 1 << day;
          }
        }
      }
    }
    return days;
  }

  /** Returns a mask with a bit for each day picked in the month that starts on this date. */
  long in(LocalDate first) {
    return Integer.toUnsignedLong(
        masks[index(first.lengthOfMonth(), first.getDayOfWeek().getValue() % 7)]);
  }

  CronDays or(CronDays other) {
    return combine(other, (a, b) -> a | b);
  }

  CronDays and(CronDays other) {
    return combine(other, (a, b) -> a & b);
  }

  /** Moves each day on a weekend to the nearest of Monday to Friday in the same month. */
  CronDays nearestWorkdays() {
    return where(
        (day, weekday, length) -> {
          long picked =
              Integer.toUnsignedLong(masks[index(length, Math.floorMod(weekday - day + 1, 7))]);
          return switch (weekday) {
            case 0, 6 -> false;
            case 1 -> has(picked, day) || has(picked, day - 1) || (day == 3 && has(picked, 1));
            case 5 ->
                has(picked, day)
                    || has(picked, day + 1)
                    || (day == length - 2 && has(picked, length));
            default -> has(picked, day);
          };
        });
  }

  /** Whether a day on this weekday is ever picked. */
  boolean includesWeekday(int wanted) {
    return !and(where((day, weekday, length) -> weekday == wanted)).sameAs(NONE);
  }

  boolean sameAs(CronDays other) {
    return Arrays.equals(masks, other.masks);
  }

  private CronDays combine(CronDays other, IntBinaryOperator operator) {
    var days = new CronDays();
    Arrays.setAll(days.masks, i -> operator.applyAsInt(masks[i], other.masks[i]));
    return days;
  }

  private static boolean has(long mask, int day) {
    return (mask >>> day & 1) != 0;
  }

  private static int index(int monthLength, int firstWeekday) {
    return (monthLength - 28) * 7 + firstWeekday;
  }
}

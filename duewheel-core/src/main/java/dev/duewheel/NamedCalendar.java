package dev.duewheel;

/**
 * One stored version of a calendar.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface NamedCalendar {
  /** Returns the name by which deadlines ask for it. */
  String name();

  /** Returns its version, from 1. */
  long version();

  /** Returns its hours and holidays. */
  WorkCalendar calendar();
}

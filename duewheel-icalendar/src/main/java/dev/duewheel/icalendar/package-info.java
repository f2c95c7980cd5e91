/** Holidays from iCalendar files. See {@link dev.duewheel.icalendar.ICalendarHolidays}. */
@NullMarked
package dev.duewheel.icalendar;

import org.jspecify.annotations.NullMarked;

package dev.duewheel.internal.rules;

/** One version of a named calendar. */
public record CalendarRef(String name, long version) {}

package dev.duewheel.internal.rules;

/** What a deadline and a schedule have in common, and lend to their events. */
public sealed interface View permits DeadlineView, ScheduleView {
  String key();

  String topic();

  String payload();
}

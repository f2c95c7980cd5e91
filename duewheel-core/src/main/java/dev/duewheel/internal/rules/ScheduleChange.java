package dev.duewheel.internal.rules;

/** What a command asks of a schedule. */
public sealed interface ScheduleChange {
  /** Creates or changes it. */
  record Put(ScheduleTerms terms) implements ScheduleChange {}

  /** The changes that carry no value. */
  enum Signal implements ScheduleChange {
    PAUSE,
    RESUME,
    TRIGGER,
    DELETE
  }
}

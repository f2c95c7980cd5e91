package dev.duewheel;

/**
 * How to read a cron expression. When none is named, five fields are {@link #UNIX} and six are
 * {@link #SPRING}, and an expression that gives two answers when read two ways is refused.
 *
 * <p>Every dialect takes names, ranges that wrap ({@code FRI-MON}), {@code L}, {@code W}, {@code #}
 * and macros such as {@code @daily}.
 */
public enum CronDialect {
  /**
   * Minute, hour, day of month, month, weekday. Sunday is 0 or 7. Either day field may match,
   * unless one of them starts with {@code *}.
   */
  UNIX,

  /** Second, then the five Unix fields. Sunday is 0 or 7. Both day fields must match. */
  SPRING,

  /**
   * Spring's six fields, then an optional year. Sunday is 1 and Saturday 7. Only one day field may
   * be restricted.
   */
  QUARTZ
}

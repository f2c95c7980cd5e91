package dev.duewheel.benchmarks.cluster;

import java.util.Locale;

/** The schedulers that take part. */
enum Entrant {
  DUEWHEEL("Duewheel", 100_000, DuewheelContender::new, DuewheelContender::new),
  DB_SCHEDULER("db-scheduler", 25_000, DbSchedulerContender::tuned, DbSchedulerContender::stock),
  QUARTZ("Quartz", 1_200, QuartzContender::tuned, QuartzContender::stock),
  JOBRUNR("JobRunr", 5_000, JobRunrContender::tuned, JobRunrContender::stock);

  final String title;

  /** A backlog that takes it a few seconds. */
  final int backlog;

  @SuppressWarnings("ImmutableEnumChecker") // Method references hold no state.
  final Contender.Opener tuned;

  @SuppressWarnings("ImmutableEnumChecker")
  final Contender.Opener stock;

  Entrant(String title, int backlog, Contender.Opener tuned, Contender.Opener stock) {
    this.title = title;
    this.backlog = backlog;
    this.tuned = tuned;
    this.stock = stock;
  }

  @Override
  public String toString() {
    return title.toLowerCase(Locale.ROOT);
  }
}

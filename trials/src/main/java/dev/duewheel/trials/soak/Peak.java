package dev.duewheel.trials.soak;

import dev.duewheel.trials.rig.StoreKind;
import dev.duewheel.trials.rig.Time;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Measures the most life cycles a second that a server sustains. A new deadline may enter only when
 * an old one has been purged, so no stage can run ahead of the slowest by more than the window.
 */
final class Peak {
  private static final int WINDOW = 20_000 * Runtime.getRuntime().availableProcessors();
  private static final long WARM_UP_MILLIS = 20_000;
  private static final long MEASURED_MILLIS = 40_000;
  private static final long POLL_MILLIS = 250;

  // Short lives, so that the window is filled with work and not with waiting.
  private static final long TIMEOUT_MILLIS = 250;
  private static final int RETENTION_SECONDS = 1;

  private final Subject subject;
  private final AtomicLong purged = new AtomicLong();

  private Peak(Subject subject) {
    this.subject = subject;
  }

  static double measure(StoreKind kind, Path log) throws Exception {
    return Subject.run(kind, RETENTION_SECONDS, log, subject -> new Peak(subject).measure());
  }

  private double measure() throws SQLException {
    try (Load load =
        new Load(
            subject.server().uri(),
            subject.ledger(),
            TIMEOUT_MILLIS,
            () -> purged.get() + WINDOW)) {
      long[] before = run(load, WARM_UP_MILLIS);
      long from = Time.now();
      long[] after = run(load, MEASURED_MILLIS);
      double[] rates = new double[after.length];
      Arrays.setAll(rates, i -> (after[i] - before[i]) * 1e3 / (Time.now() - from));
      System.out.printf(
          Locale.ROOT,
          "At peak, each second: %,.0f created, %,.0f pushed, %,.0f purged%n",
          rates[0],
          rates[1],
          rates[2]);
      // Work passes through the stages in waves, which their mean evens out.
      return Arrays.stream(rates).average().orElseThrow();
    }
  }

  /** Returns how many have been created, pushed and purged by the end. */
  private long[] run(Load load, long millis) throws SQLException {
    for (long until = Time.now() + millis; Time.now() < until; Time.sleep(POLL_MILLIS)) {
      load.requireRunning();
      // Read first, so that creates which come meanwhile are not taken for purges.
      long acknowledged = load.acknowledged();
      purged.accumulateAndGet(acknowledged - subject.store().deadlines(), Math::max);
    }
    return new long[] {load.acknowledged(), subject.ledger().totals().arrived(), purged.get()};
  }
}

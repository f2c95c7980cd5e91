package dev.duewheel.trials.soak;

import java.util.Locale;
import java.util.OptionalDouble;

/** What each sample holds. One with a slack must level off; see {@link Series}. */
enum Gauge {
  HEAP_MIB("Live heap, MiB", 2),
  THREADS("Threads", 4),
  DESCRIPTORS("File descriptors", 32),
  SOCKETS("Sockets", 32),
  CONNECTIONS("Database connections", 2),
  STORE_MIB("Store, MiB", 4),
  ROWS("Rows", 1_000),
  CREATED_PER_SECOND("Created a second"),
  PUSHED_PER_SECOND("Pushed a second"),
  LATENESS_P50_MS("Lateness p50, ms"),
  LATENESS_P99_MS("Lateness p99, ms"),
  LATENESS_MAX_MS("Lateness max, ms");

  private final String heading;
  private final double slack;

  Gauge(String heading) {
    this(heading, Double.NaN);
  }

  Gauge(String heading, double slack) {
    this.heading = heading;
    this.slack = slack;
  }

  String heading() {
    return heading;
  }

  String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the rise, in the gauge's unit, that is too small to tell from noise. */
  OptionalDouble slack() {
    return Double.isNaN(slack) ? OptionalDouble.empty() : OptionalDouble.of(slack);
  }
}

package dev.duewheel.simulation;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Runs seeds one after another, for {@code bin/simulate}. */
public final class Main {
  private static final String USAGE =
      "usage: bin/simulate [--store sqlite|postgresql] [--seed FIRST] [--operations AT_LEAST]";

  private Main() {}

  public static void main(String[] arguments) throws SQLException {
    Map<String, String> options =
        new HashMap<>(Map.of("--store", "sqlite", "--seed", "1", "--operations", "1"));
    for (int i = 0; i < arguments.length; i += 2) {
      if (i + 1 == arguments.length || options.put(arguments[i], arguments[i + 1]) == null) {
        System.err.println(USAGE);
        System.exit(2);
      }
    }
    Backend.Kind store = Backend.Kind.valueOf(options.get("--store").toUpperCase(Locale.ROOT));
    long first = Long.parseLong(options.get("--seed"));
    long operations = Long.parseLong(options.get("--operations"));
    SortedMap<String, Long> totals = new TreeMap<>();
    long seed = first;
    int digest = 0;
    for (; totals.getOrDefault(Trace.OPERATIONS, 0L) < operations; seed++) {
      try {
        Trace trace = Simulation.run(store, seed);
        trace.counts().forEach((what, count) -> totals.merge(what, count, Long::sum));
        digest = 31 * digest + trace.digest();
      } catch (AssertionError e) {
        System.out.println(e.getMessage());
        e.getCause().printStackTrace(System.out);
        System.exit(1);
      }
    }
    totals.forEach((what, count) -> System.out.printf("%,12d  %s%n", count, what));
    System.out.printf(
        "Seeds %s to %s held. The digest of their traces is %08x.%n", first, seed - 1, digest);
    System.exit(0);
  }
}

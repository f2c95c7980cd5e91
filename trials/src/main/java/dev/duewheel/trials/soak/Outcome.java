package dev.duewheel.trials.soak;

import dev.duewheel.benchmarks.report.Figures;
import dev.duewheel.benchmarks.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What a soak measured, and whether that passes.
 *
 * @param planned how many deadlines the rate asked for
 * @param rowsLeft in the store, once everything should have been purged
 */
record Outcome(Map<Gauge, Series> series, Ledger.Totals totals, long planned, long rowsLeft) {
  List<String> failures() {
    List<String> failures = new ArrayList<>();
    series.forEach(
        (gauge, samples) -> {
          if (gauge.slack().isPresent() && !samples.isLevel(gauge.slack().getAsDouble())) {
            failures.add(gauge.heading() + " has not levelled off");
          }
        });
    count(totals.early(), "events were early", failures);
    count(totals.awaited(), "events never arrived", failures);
    count(totals.wrong(), "events had the wrong verdict or time", failures);
    count(rowsLeft, "rows were never purged", failures);
    if (totals.created() < 0.98 * planned) {
      failures.add("the server took only " + totals.created() + " of " + planned + " deadlines");
    }
    return failures;
  }

  String report() {
    Table table = new Table("Median of quarter", "1", "2", "3", "4", "Limit for 4", "Most");
    series.forEach(
        (gauge, samples) -> {
          OptionalDouble slack = gauge.slack();
          String limit =
              slack.isPresent() ? Figures.format(samples.limit(slack.getAsDouble())) : "";
          table.row(
              gauge.heading(),
              samples.quarter(1),
              samples.quarter(2),
              samples.quarter(3),
              samples.quarter(4),
              limit,
              samples.most());
        });
    return String.format(
        Locale.ROOT,
        "%s%n%,d created, %,d arrived; %,d early, %,d lost, %,d wrong, %,d duplicates; %,d rows left",
        table,
        totals.created(),
        totals.arrived(),
        totals.early(),
        totals.awaited(),
        totals.wrong(),
        totals.repeats(),
        rowsLeft);
  }

  private static void count(long count, String what, List<String> failures) {
    if (count > 0) {
      failures.add(count + " " + what);
    }
  }
}

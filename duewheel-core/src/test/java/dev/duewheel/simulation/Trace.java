package dev.duewheel.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What happened in a run, and how often each kind of thing did. Two runs of a seed give equal ones.
 */
final class Trace {
  /** Commands that were committed, and reads that were answered. */
  static final String OPERATIONS = "operations";

  private static final int SHOWN = 60;

  private final Scheduler scheduler;
  private final List<Line> lines = new ArrayList<>();
  private final SortedMap<String, Long> counts = new TreeMap<>();

  /** The key is null for what concerns all keys. */
  private record Line(long atNanos, String thread, String key, String text) {
    @Override
    public String toString() {
      return "%11.3f ms  %-22s %s %s"
          .formatted(atNanos / 1e6, thread, key == null ? "*" : key, text);
    }
  }

  Trace(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  void add(String key, String text) {
    lines.add(new Line(scheduler.now(), Thread.currentThread().getName(), key, text));
  }

  void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  /** Ends the run unless a promise holds for a key, or with null for the run as a whole. */
  @SuppressWarnings("AnnotateFormatMethod") // Its annotation would be one more dependency.
  void check(boolean holds, String key, String broken, Object... details) {
    if (!holds) {
      String message = (key == null ? "" : key + ": ") + broken.formatted(details);
      scheduler.fail(new AssertionError(message + "\n" + about(key)));
      scheduler.requireAlive();
    }
  }

  SortedMap<String, Long> counts() {
    return counts;
  }

  int digest() {
    return lines.hashCode();
  }

  private String about(String key) {
    List<String> about =
        lines.stream()
            .filter(line -> line.key() == null || line.key().equals(key))
            .map(Line::toString)
            .toList();
    return String.join("\n", about.subList(Math.max(0, about.size() - SHOWN), about.size()));
  }
}

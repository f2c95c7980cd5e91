package dev.duewheel.server.limits;

import java.util.List;
import java.util.concurrent.Callable;

/**
 * One input, and what must come of it.
 *
 * @param limit the first cell of a row in docs/limits.md
 * @param status the HTTP status, or a command's exit status
 * @param words what the reply or the complaint must hold
 */
record Trial(String limit, String input, Callable<Outcome> run, int status, List<String> words) {
  /** What came of it, and how long the server or the command took. */
  record Outcome(int status, String text, long millis) {
    static Outcome since(long startNanos, int status, String text) {
      return new Outcome(status, text, (System.nanoTime() - startNanos) / 1_000_000);
    }
  }
}

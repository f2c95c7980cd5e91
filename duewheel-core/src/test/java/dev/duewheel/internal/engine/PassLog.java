package dev.duewheel.internal.engine;

import dev.duewheel.Command;
import dev.duewheel.internal.rules.Change;
import dev.duewheel.internal.rules.Kind;
import java.util.List;
import java.util.Optional;

/**
 * What one of the engine's transactions did, as far as the model needs it: which keys it held,
 * which commands it ran in which order, and at what time. What came of them is left for the model
 * to say.
 */
public record PassLog(long nowMillis, List<String> keys, List<Ran> commands) {
  /** A command that ran. For a schedule's there is only the key. */
  public record Ran(String key, Command command) {}

  /** Reads what a transaction returned, if it ran the rules. */
  public static Optional<PassLog> of(Object result) {
    if (!(result instanceof Pass pass)) {
      return Optional.empty();
    }
    return Optional.of(
        new PassLog(
            pass.nowMillis,
            pass.wakeTimes.keySet().stream().map(Subject::key).toList(),
            pass.answers.keySet().stream()
                .filter(job -> !isRead(job))
                .map(
                    job ->
                        new Ran(
                            job.subject.key(),
                            job.subject.kind() == Kind.DEADLINE ? job.command() : null))
                .toList()));
  }

  private static boolean isRead(Job job) {
    return job.subject.kind() == Kind.DEADLINE && job.command().change() == Change.Signal.READ;
  }
}

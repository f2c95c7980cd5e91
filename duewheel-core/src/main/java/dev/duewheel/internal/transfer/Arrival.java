package dev.duewheel.internal.transfer;

import dev.duewheel.Command;
import dev.duewheel.NewDeadline;
import dev.duewheel.internal.rules.Change;
import dev.duewheel.internal.rules.DeadlineCommand;
import dev.duewheel.internal.rules.Progress;

/** A deadline from a row of a table, with its subtasks. */
public record Arrival(long line, String key, Change.Create create, Progress progress) {
  private static final long CHARS_PER_SUBTASK = 200;

  public static Arrival of(long line, NewDeadline deadline, Progress progress) {
    DeadlineCommand command = DeadlineCommand.from(Command.create(deadline));
    return new Arrival(line, command.key(), (Change.Create) command.change(), progress);
  }

  /** Estimates its size, for those who bound how much they hold. */
  public long chars() {
    return create.terms().payload().length() + CHARS_PER_SUBTASK * create.subtasks().size();
  }
}

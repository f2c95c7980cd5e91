package dev.duewheel.internal.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a step of the rules gives. If nothing changed, {@code deadline} is the very record that went
 * in.
 *
 * @param created whether it is a new generation, which starts with no subtasks but these
 * @param subtasks the subtasks that were added or changed
 * @param removed the key of a subtask that was removed
 */
public record Outcome(
    DeadlineRecord deadline,
    boolean created,
    List<DeadlineEvent> events,
    List<SubtaskRecord> subtasks,
    @Nullable String removed) {

  static Outcome unchanged(DeadlineRecord deadline) {
    return new Outcome(deadline, false, List.of(), List.of(), null);
  }
}

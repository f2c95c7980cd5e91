package dev.duewheel;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The commands and reads of one deadline. A command returns the deadline as it stands afterwards,
 * and throws {@link NotFoundException} if there is none. {@link Command} says what each one does.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface DeadlineHandle {
  /** Reads the deadline, after catching it up if a checkpoint has passed. */
  Optional<Deadline> find();

  /**
   * Like {@link #find}, for a deadline that must exist.
   *
   * @throws NotFoundException if it does not
   */
  Deadline get();

  /** Lists the subtasks by key. */
  Page<Subtask> subtasks(PageRequest page);

  /** Lists the events of this generation of the deadline, oldest first. */
  Page<Event> history(PageRequest page);

  /** Returns a handle whose commands throw {@link StaleVersionException} at any other version. */
  DeadlineHandle ifVersion(long version);

  /** Runs {@link Command#addSubtask}. */
  Deadline addSubtask(String subtask, Duration allowance);

  /** Runs {@link Command#finishSubtask}. */
  Deadline finishSubtask(String subtask);

  /** Runs {@link Command#reopenSubtask}. */
  Deadline reopenSubtask(String subtask);

  /** Runs {@link Command#removeSubtask}. */
  Deadline removeSubtask(String subtask);

  /** Runs {@link Command#complete}. */
  Deadline complete();

  /** Runs {@link Command#cancel}. */
  Deadline cancel();

  /** Runs {@link Command#extend}. */
  Deadline extend(Duration by);

  /** Runs {@link Command#extend} once, however often it is called with this idempotency key. */
  Deadline extend(Duration by, String idempotencyKey);

  /** Runs {@link Command#reschedule(String, Duration)}. */
  Deadline reschedule(Duration timeout);

  /** Runs {@link Command#reschedule(String, Instant)}. */
  Deadline reschedule(Instant dueAt);

  /** Runs {@link Command#pause}. */
  Deadline pause();

  /** Runs {@link Command#resume}. */
  Deadline resume();

  /** Runs {@link Command#acknowledge}. */
  Deadline acknowledge();
}

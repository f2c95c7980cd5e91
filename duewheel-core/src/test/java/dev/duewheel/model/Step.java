package dev.duewheel.model;

import static java.time.Duration.ofHours;

import dev.duewheel.Command;

/** A command on a deadline, in a form that both the engine and the model can run. */
public record Step(
    Verb verb,
    String key,
    String subtask,
    long hours,
    Request request,
    Long ifVersion,
    String idempotencyKey) {

  /** What it does. */
  public enum Verb {
    CREATE,
    REPLACE,
    ADD,
    FINISH,
    REOPEN,
    REMOVE,
    COMPLETE,
    CANCEL,
    EXTEND,
    RESCHEDULE,
    RESCHEDULE_AT,
    PAUSE,
    RESUME,
    ACKNOWLEDGE
  }

  public Command command() {
    Command command =
        switch (verb) {
          case CREATE -> Command.create(request.toNewDeadline(key));
          case REPLACE -> Command.create(request.toNewDeadline(key).replace(true));
          case ADD -> Command.addSubtask(key, subtask, ofHours(hours));
          case FINISH -> Command.finishSubtask(key, subtask);
          case REOPEN -> Command.reopenSubtask(key, subtask);
          case REMOVE -> Command.removeSubtask(key, subtask);
          case COMPLETE -> Command.complete(key);
          case CANCEL -> Command.cancel(key);
          case EXTEND -> Command.extend(key, ofHours(hours));
          case RESCHEDULE -> Command.reschedule(key, ofHours(hours));
          case RESCHEDULE_AT -> Command.reschedule(key, Hours.instant(hours));
          case PAUSE -> Command.pause(key);
          case RESUME -> Command.resume(key);
          case ACKNOWLEDGE -> Command.acknowledge(key);
        };
    command = ifVersion == null ? command : command.ifVersion(ifVersion);
    return idempotencyKey == null ? command : command.idempotencyKey(idempotencyKey);
  }
}

package dev.duewheel.model;

import dev.duewheel.Command;

/** A command on a deadline, in a form that both the engine and the model can run. */
public record Step(
    Verb verb,
    String key,
    String subtask,
    long amount,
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

  public Command command(Ticks ticks) {
    Command command =
        switch (verb) {
          case CREATE -> Command.create(request.toNewDeadline(key, ticks));
          case REPLACE -> Command.create(request.toNewDeadline(key, ticks).replace(true));
          case ADD -> Command.addSubtask(key, subtask, ticks.duration(amount));
          case FINISH -> Command.finishSubtask(key, subtask);
          case REOPEN -> Command.reopenSubtask(key, subtask);
          case REMOVE -> Command.removeSubtask(key, subtask);
          case COMPLETE -> Command.complete(key);
          case CANCEL -> Command.cancel(key);
          case EXTEND -> Command.extend(key, ticks.duration(amount));
          case RESCHEDULE -> Command.reschedule(key, ticks.duration(amount));
          case RESCHEDULE_AT -> Command.reschedule(key, ticks.instant(amount));
          case PAUSE -> Command.pause(key);
          case RESUME -> Command.resume(key);
          case ACKNOWLEDGE -> Command.acknowledge(key);
        };
    command = ifVersion == null ? command : command.ifVersion(ifVersion);
    return idempotencyKey == null ? command : command.idempotencyKey(idempotencyKey);
  }
}

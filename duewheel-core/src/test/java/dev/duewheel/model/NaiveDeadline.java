package dev.duewheel.model;

import dev.duewheel.ConflictException;
import dev.duewheel.DeadlineState;
import dev.duewheel.DuewheelException;
import dev.duewheel.EventType;
import dev.duewheel.NotFoundException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The rules of a deadline, written the slow and obvious way: no counters, and no wake time. */
final class NaiveDeadline {
  final Request request;
  final long generation;
  long version;

  private final List<String> events;
  private final Map<String, Task> tasks = new TreeMap<>();
  private final Set<Long> armedReminders = new HashSet<>();
  private final Set<Long> firedEscalations = new HashSet<>();
  private DeadlineState state = DeadlineState.OPEN;
  private long dueAt;
  private Long limitAt;
  private Long closedAt;
  private long pausedAt;
  private boolean acknowledged;

  private static final class Task {
    long allowance;
    boolean granted;
    Long finishedAt;
    boolean late;
  }

  /** A command is refused; the message is the simple name of the engine's exception. */
  static final class Refusal extends Exception {
    Refusal(Class<? extends DuewheelException> type) {
      super(type.getSimpleName());
    }
  }

  NaiveDeadline(Request request, long generation, long version, long now, List<String> events) {
    this.request = request;
    this.generation = generation;
    this.version = version;
    this.events = events;
    long start = request.startedAt() == null ? now : request.startedAt();
    dueAt = request.fixed() ? request.due() : add(start, request.due());
    limitAt = request.maxTimeout() == null ? null : add(start, request.maxTimeout());
    request.subtasks().forEach((key, allowance) -> dueAt = addTask(key, allowance));
    emit(EventType.DEADLINE_CREATED, Math.min(start, now), "");
    look(now);
  }

  /** Does what the rules say at this hour. It is called at every hour, and after every command. */
  void look(long now) {
    while (state == DeadlineState.OPEN && dueAt <= now) {
      checkpoint();
    }
    for (long offset : request.reminders()) {
      long left =
          Hours.between(
              request.office(), state == DeadlineState.PAUSED ? pausedAt : now, expiresAt());
      if (left > offset) {
        armedReminders.add(offset);
      } else if (state == DeadlineState.OPEN && !allFinished() && armedReminders.remove(offset)) {
        emit(EventType.DEADLINE_REMINDER, now, offset);
      }
    }
    for (long offset : request.escalations()) {
      boolean wanted = state == DeadlineState.EXPIRED && !acknowledged && !allFinished();
      if (wanted && add(closedAt, offset) <= now && firedEscalations.add(offset)) {
        emit(EventType.DEADLINE_ESCALATED, add(closedAt, offset), offset);
      }
    }
  }

  void run(Step step, long now) throws Refusal {
    switch (step.verb()) {
      case ADD -> add(step.subtask(), step.hours(), now);
      case FINISH -> finish(step.subtask(), now);
      case REOPEN -> {
        requireRunning();
        if (task(step.subtask()).finishedAt != null) {
          task(step.subtask()).finishedAt = null;
          change(EventType.SUBTASK_REOPENED, now, step.subtask());
        }
      }
      case REMOVE -> {
        requireRunning();
        tasks.values().remove(task(step.subtask()));
        change(EventType.SUBTASK_REMOVED, now, step.subtask());
      }
      case COMPLETE -> closeOnce(DeadlineState.COMPLETED, EventType.DEADLINE_COMPLETED, now);
      case CANCEL -> closeOnce(DeadlineState.CANCELLED, EventType.DEADLINE_CANCELLED, now);
      case EXTEND -> {
        requireRunning();
        if (step.hours() > 0) {
          dueAt = add(dueAt, step.hours());
          change(EventType.DEADLINE_EXTENDED, now, "");
        }
      }
      case RESCHEDULE -> reschedule(add(now, step.hours()), now);
      case RESCHEDULE_AT -> reschedule(step.hours(), now);
      case PAUSE -> pause(now);
      case RESUME -> resume(now);
      case ACKNOWLEDGE -> acknowledge(now);
      case CREATE, REPLACE -> throw new IllegalArgumentException("the model makes deadlines");
    }
    look(now);
  }

  List<String> subtasks() {
    return tasks.entrySet().stream()
        .map(
            task ->
                Facts.subtask(
                    task.getKey(),
                    task.getValue().granted,
                    task.getValue().finishedAt,
                    task.getValue().late))
        .toList();
  }

  @Override
  public String toString() {
    return Facts.deadline(
        state,
        generation,
        version,
        dueAt,
        expiresAt(),
        closedAt,
        unfinished().size(),
        tasks.size());
  }

  private void checkpoint() {
    long at = dueAt;
    version++;
    if (allFinished()) {
      close(DeadlineState.COMPLETED, EventType.DEADLINE_COMPLETED, at, "");
    } else if (expiresAt() > at) {
      dueAt = expiresAt();
      unfinished().forEach(key -> tasks.get(key).granted = true);
      emit(EventType.DEADLINE_EXTENDED, at, "");
    } else {
      close(DeadlineState.EXPIRED, EventType.DEADLINE_EXPIRED, at, unfinished());
    }
  }

  private void add(String key, long allowance, long now) throws Refusal {
    if (tasks.containsKey(key)) {
      if (tasks.get(key).allowance != allowance) {
        throw new Refusal(ConflictException.class);
      }
      return;
    }
    requireRunning();
    long granted = addTask(key, allowance);
    change(EventType.SUBTASK_ADDED, now, key);
    if (granted > dueAt) {
      dueAt = granted;
      emit(EventType.DEADLINE_EXTENDED, now, "");
    }
  }

  /** Returns where it moves {@code dueAt}. */
  private long addTask(String key, long allowance) {
    Task task = new Task();
    task.allowance = allowance;
    task.granted = request.whenAdded();
    tasks.put(key, task);
    return task.granted ? grant(allowance) : dueAt;
  }

  private void finish(String key, long now) throws Refusal {
    Task task = task(key);
    if (task.finishedAt == null) {
      task.finishedAt = now;
      task.late = closedAt != null;
      change(EventType.SUBTASK_FINISHED, now, key);
      if (!task.late && request.completeWhenDone() && allFinished()) {
        close(DeadlineState.COMPLETED, EventType.DEADLINE_COMPLETED, now, "");
      }
    }
  }

  private void reschedule(long newDueAt, long now) throws Refusal {
    requireRunning();
    version++;
    if (state == DeadlineState.PAUSED) {
      skipPause(now);
    }
    dueAt = newDueAt;
  }

  private void pause(long now) throws Refusal {
    requireRunning();
    if (state == DeadlineState.OPEN) {
      state = DeadlineState.PAUSED;
      pausedAt = now;
      change(EventType.DEADLINE_PAUSED, now, "");
    }
  }

  private void resume(long now) throws Refusal {
    requireRunning();
    if (state == DeadlineState.PAUSED) {
      skipPause(now);
      dueAt = Math.max(dueAt, now);
      state = DeadlineState.OPEN;
      change(EventType.DEADLINE_RESUMED, now, "");
    }
  }

  private void skipPause(long now) {
    long paused = Hours.between(request.office(), pausedAt, now);
    dueAt = add(dueAt, paused);
    limitAt = limitAt == null ? null : add(limitAt, paused);
    pausedAt = now;
  }

  private void acknowledge(long now) throws Refusal {
    if (closedAt == null) {
      throw new Refusal(ConflictException.class);
    }
    if (state == DeadlineState.EXPIRED && !acknowledged) {
      acknowledged = true;
      change(EventType.DEADLINE_ACKNOWLEDGED, now, "");
    }
  }

  private void closeOnce(DeadlineState verdict, EventType type, long now) throws Refusal {
    if (state != verdict) {
      requireRunning();
      version++;
      close(verdict, type, now, "");
    }
  }

  private void close(DeadlineState verdict, EventType type, long at, Object detail) {
    state = verdict;
    closedAt = at;
    emit(type, at, detail);
  }

  private long expiresAt() {
    long toGrant =
        unfinished().stream()
            .map(tasks::get)
            .filter(task -> !task.granted)
            .mapToLong(task -> task.allowance)
            .sum();
    return closedAt != null ? dueAt : grant(toGrant);
  }

  private long grant(long hours) {
    long granted = add(dueAt, hours);
    return limitAt == null || granted <= limitAt ? granted : Math.max(dueAt, limitAt);
  }

  private List<String> unfinished() {
    return tasks.keySet().stream().filter(key -> tasks.get(key).finishedAt == null).toList();
  }

  private boolean allFinished() {
    return !tasks.isEmpty() && unfinished().isEmpty();
  }

  private Task task(String key) throws Refusal {
    if (!tasks.containsKey(key)) {
      throw new Refusal(NotFoundException.class);
    }
    return tasks.get(key);
  }

  private void requireRunning() throws Refusal {
    if (closedAt != null) {
      throw new Refusal(ConflictException.class);
    }
  }

  private long add(long from, long hours) {
    return Hours.add(request.office(), from, hours);
  }

  private void change(EventType type, long at, Object detail) {
    version++;
    emit(type, at, detail);
  }

  private void emit(EventType type, long at, Object detail) {
    events.add(Facts.event(type, at, detail, toString()));
  }
}

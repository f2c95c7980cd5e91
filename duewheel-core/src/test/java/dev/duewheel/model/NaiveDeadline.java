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

  private final List<Expected> events;
  private final Map<String, Task> tasks = new TreeMap<>();
  private final Set<Long> armedReminders = new HashSet<>();
  private final Set<Long> firedEscalations = new HashSet<>();
  private DeadlineState state = DeadlineState.OPEN;
  private long dueAt;
  private Long limitAt;
  private Long closedAt;
  private long pausedAt;
  private boolean acknowledged;
  private long lookedAt;
  private long changedAt;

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

  NaiveDeadline(Request request, long generation, long version, long now, List<Expected> events) {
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
    lookedAt = now;
    changedAt = now;
  }

  /** Looks at every tick up to now, as long as anything can still happen by itself. */
  void catchUp(long now) {
    while (lookedAt < now && (state == DeadlineState.OPEN || awaitsEscalation())) {
      int before = events.size();
      look(++lookedAt);
      changedAt = events.size() > before ? lookedAt : changedAt;
    }
  }

  /** A clock can step back, but a deadline's own time does not. */
  long timeOfCommand(long now) {
    return Math.max(now, changedAt);
  }

  /** Tells whether it has been closed, with no escalation to come, since a time. */
  boolean restsSince(long time) {
    return closedAt != null && !awaitsEscalation() && changedAt <= time;
  }

  void run(Step step, long now) throws Refusal {
    long at = timeOfCommand(now);
    long before = version;
    apply(step, at);
    if (version > before) {
      look(at);
      lookedAt = at;
      changedAt = at;
    }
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

  /** Does what the rules say at this tick. */
  private void look(long now) {
    while (state == DeadlineState.OPEN && dueAt <= now) {
      checkpoint();
    }
    for (long offset : request.reminders()) {
      long left =
          Office.between(
              request.office(), state == DeadlineState.PAUSED ? pausedAt : now, expiresAt());
      if (left > offset) {
        armedReminders.add(offset);
      } else if (state == DeadlineState.OPEN && !allFinished() && armedReminders.remove(offset)) {
        emit(EventType.DEADLINE_REMINDER, now, offset);
      }
    }
    for (long offset : request.escalations()) {
      if (awaitsEscalation() && add(closedAt, offset) <= now && firedEscalations.add(offset)) {
        emit(EventType.DEADLINE_ESCALATED, add(closedAt, offset), offset);
      }
    }
  }

  private boolean awaitsEscalation() {
    return state == DeadlineState.EXPIRED
        && !acknowledged
        && !allFinished()
        && firedEscalations.size() < request.escalations().size();
  }

  private void apply(Step step, long now) throws Refusal {
    switch (step.verb()) {
      case ADD -> add(step.subtask(), step.amount(), now);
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
        if (step.amount() > 0) {
          dueAt = add(dueAt, step.amount());
          change(EventType.DEADLINE_EXTENDED, now, "");
        }
      }
      case RESCHEDULE -> reschedule(add(now, step.amount()), now);
      case RESCHEDULE_AT -> reschedule(step.amount(), now);
      case PAUSE -> pause(now);
      case RESUME -> resume(now);
      case ACKNOWLEDGE -> acknowledge(now);
      case CREATE, REPLACE -> throw new IllegalArgumentException("the model makes deadlines");
    }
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
    long paused = Office.between(request.office(), pausedAt, now);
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
    long toGrant = 0;
    for (Task task : tasks.values()) {
      toGrant += task.finishedAt == null && !task.granted ? task.allowance : 0;
    }
    return closedAt != null ? dueAt : grant(toGrant);
  }

  private long grant(long ticks) {
    long granted = add(dueAt, ticks);
    return limitAt == null || granted <= limitAt ? granted : Math.max(dueAt, limitAt);
  }

  private List<String> unfinished() {
    return tasks.keySet().stream().filter(key -> tasks.get(key).finishedAt == null).toList();
  }

  private boolean allFinished() {
    for (Task task : tasks.values()) {
      if (task.finishedAt == null) {
        return false;
      }
    }
    return !tasks.isEmpty();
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

  private long add(long from, long ticks) {
    return Office.add(request.office(), from, ticks);
  }

  private void change(EventType type, long at, Object detail) {
    version++;
    emit(type, at, detail);
  }

  private void emit(EventType type, long at, Object detail) {
    events.add(Facts.event(type, at, detail, toString()));
  }
}

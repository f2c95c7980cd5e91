package dev.duewheel.timer;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What a {@link WheelScheduledExecutor} has yet to finish, and so when it has terminated. */
final class Workload {
  private static final long SHUT_DOWN = Long.MIN_VALUE;

  /** The tasks that a shutdown cancels. */
  final Set<ScheduledTask<?>> periodic = ConcurrentHashMap.newKeySet();

  /** The tasks that have left the timer, and wait for a thread or run. */
  final Set<ScheduledTask<?>> fired = ConcurrentHashMap.newKeySet();

  /** The number of tasks not retired and of runs under way, with {@link #SHUT_DOWN} as its sign. */
  private final AtomicLong state = new AtomicLong();

  private final Runnable onTerminated;
  private volatile boolean halted;

  Workload(Runnable onTerminated) {
    this.onTerminated = onTerminated;
  }

  /** Counts a new task, and returns false instead after a shutdown. */
  boolean enterTask() {
    return state.getAndUpdate(count -> count < 0 ? count : count + 1) >= 0;
  }

  /** Counts a run of a task that is counted. */
  void enterRun() {
    state.incrementAndGet();
  }

  void leave() {
    if (state.decrementAndGet() == SHUT_DOWN) {
      onTerminated.run();
    }
  }

  void shutDown() {
    if (state.getAndUpdate(count -> count | SHUT_DOWN) == 0) {
      onTerminated.run();
    }
  }

  boolean isShutDown() {
    return state.get() < 0;
  }

  /** From now on, a run begins interrupted. */
  void halt() {
    halted = true;
    shutDown();
  }

  boolean isHalted() {
    return halted;
  }
}

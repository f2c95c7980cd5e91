package dev.duewheel.simulation;

import static dev.duewheel.simulation.Scheduler.MILLI;
import static dev.duewheel.simulation.Scheduler.SECOND;

import java.util.EnumMap;
import java.util.Map;

/**
 * Faults that lie in wait for a moment of a node. Striking at random statements would mostly hit
 * idle polls; this way a crash just after a push is as common as one in a read.
 */
final class Ambushes {
  private final Scheduler scheduler;
  private final Trace trace;
  private final Map<Moment, Fault> waiting = new EnumMap<>(Moment.class);

  Ambushes(Scheduler scheduler, Trace trace) {
    this.scheduler = scheduler;
    this.trace = trace;
  }

  void lay(Fault fault) {
    waiting.put(scheduler.anyOf(fault.moments()), fault);
  }

  void callOff() {
    waiting.clear();
  }

  /** A node passes a moment. Returns the fault that struck, or null; a crash does not return. */
  Fault pass(Life life, Moment moment) {
    scheduler.requireAlive();
    if (!waiting.containsKey(moment) || !scheduler.oneIn(moment == Moment.READ ? 20 : 3)) {
      return null;
    }
    Fault fault = waiting.remove(moment);
    trace.add(null, fault + " at " + moment);
    trace.count(fault + " at " + moment);
    long until = scheduler.now() + scheduler.random.nextLong(10 * MILLI, 2 * SECOND);
    if (fault == Fault.CRASH) {
      scheduler.kill(life.threads);
    } else if (fault == Fault.FREEZE) {
      life.threads.frozenUntil = until;
    } else if (fault == Fault.BLACK_HOLE) {
      life.cutOffUntil = until;
    }
    scheduler.sleep(0);
    return fault;
  }
}

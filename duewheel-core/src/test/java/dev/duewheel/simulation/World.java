package dev.duewheel.simulation;

import static java.time.Duration.ofMillis;

import dev.duewheel.model.Facts;
import dev.duewheel.model.Ticks;
import java.time.Duration;

/** What all parts of one run share. */
record World(Scheduler scheduler, Setup setup, WallClock clock, Trace trace, Ambushes ambushes) {
  static final Duration NODE_TIMEOUT = ofMillis(600);
  static final Facts FACTS = new Facts(Ticks.MILLIS);

  static World of(long seed, Backend.Kind store) {
    Scheduler scheduler = new Scheduler(seed);
    Trace trace = new Trace(scheduler);
    return new World(
        scheduler,
        Setup.draw(scheduler, store == Backend.Kind.SQLITE),
        new WallClock(scheduler),
        trace,
        new Ambushes(scheduler, trace));
  }
}

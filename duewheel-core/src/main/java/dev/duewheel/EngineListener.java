package dev.duewheel;

import java.time.Duration;

/**
 * Hears what an engine does, for metrics. It is called on the engine's threads, so it must return
 * at once. What it throws is logged and ignored.
 */
public interface EngineListener {
  /** A transaction that held {@code commands} commands was committed. */
  default void committed(int commands, Duration took) {}

  /** An event was committed, whether or not a target takes it. */
  default void recorded(EventType type) {}

  /** An event's first attempt began, {@code lateness} after the event's time. */
  default void pushing(String target, EventType type, Duration lateness) {}

  /** A target confirmed an event. */
  default void delivered(String target, EventType type) {}

  /** An attempt failed; if {@code parked}, it was the last. */
  default void failed(String target, EventType type, boolean parked) {}
}

package dev.duewheel;

/** Handles events in this process. */
@FunctionalInterface
public interface EventHandler {
  /**
   * Handles one event; returning settles it. It may block and may call the engine. If it throws
   * anything or outlasts its route's timeout, the event comes again, so make it safe to repeat.
   * Events of different keys come on several threads at once.
   */
  void handle(Event event) throws Exception;
}

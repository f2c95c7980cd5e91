package dev.duewheel;

import java.time.Instant;
import java.util.Optional;

/**
 * One event on its way to one target.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface Delivery {
  /** Returns an opaque id that is safe in a URL. */
  String id();

  /** Returns the target's name. */
  String target();

  /** Returns the event. */
  Event event();

  /** Returns where it stands. */
  DeliveryState state();

  /** Returns how many attempts have failed, or, in a queue, how often it was leased. */
  int attempts();

  /** Returns when it is next tried; empty once it is parked. */
  Optional<Instant> nextAttemptAt();

  /** Returns why the last attempt failed. */
  Optional<String> lastError();
}

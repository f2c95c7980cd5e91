package dev.duewheel;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The consumers' side of a {@link Route#toQueue queue}. Any node serves any queue.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface PullQueue {
  /**
   * Leases events, at most one for each key. One that is not acknowledged before its lease ends
   * comes back.
   *
   * @param max how many to take, from 1 to 1,000
   * @param leaseFor how long they are hidden from other consumers, up to 12 hours
   * @param waitFor how long to wait while there are none, up to a minute
   * @return the deliveries, or a failure with {@link NotFoundException} if there is no such queue
   */
  CompletableFuture<List<Delivery>> lease(int max, Duration leaseFor, Duration waitFor);

  /** Settles up to 1,000 leased deliveries by id, and returns how many were not settled before. */
  int acknowledge(List<String> ids);
}

package dev.duewheel;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The events that are on their way to targets, and the targets themselves. */
public interface Deliveries {
  /**
   * Starts more routes on this node, as {@link DuewheelBuilder#route} does at start.
   *
   * @throws InvalidInputException if this node already has a route with one of the names
   */
  void addRoutes(List<Route> routes);

  /**
   * Stores the targets of routes without starting them, so that their events are kept from now on,
   * for a later {@link #addRoutes} or for another node.
   *
   * @throws InvalidInputException if this node already has a route with one of the names
   */
  void declareRoutes(List<Route> routes);

  /**
   * Stops a route on this node, after its pushes in flight have ended. Its events are kept.
   *
   * @throws NotFoundException if this node has no such route
   */
  default void stopRoute(String name) {
    stopRoutes(List.of(name));
  }

  /** Like {@link #stopRoute}, for routes that drain side by side within one drain timeout. */
  void stopRoutes(List<String> names);

  /** Returns the names of all stored targets, whether or not a running node has them. */
  List<String> targets();

  /**
   * Forgets a target, and discards the events that wait for it.
   *
   * @throws NotFoundException if there is no such target
   * @throws ConflictException if this node still has its route
   */
  void removeTarget(String name);

  /** Lists the deliveries in one state, target by target. */
  Page<Delivery> list(DeliveryState state, PageRequest page);

  /** Lists the deliveries of one deadline that are not settled, up to 1,000. */
  List<Delivery> ofDeadline(String key);

  /**
   * Sends a parked or failing delivery again now, with a fresh retry time. A parked one has lost
   * its place, so it may arrive after, or at the same time as, a later event of its key.
   *
   * @throws NotFoundException if it is settled or discarded
   */
  void retry(String id);

  /**
   * Drops a delivery for good.
   *
   * @throws NotFoundException if it is settled or discarded
   */
  void discard(String id);

  /** Sends every parked delivery again, and returns how many there were. */
  long retryParked();

  /** Drops every parked delivery for good, and returns how many there were. */
  long discardParked();

  /**
   * Leases events from a {@link Route#toQueue queue}, at most one for each key. One that is not
   * acknowledged before its lease ends comes back. Any node serves any queue.
   *
   * @param max how many to take, from 1 to 1,000
   * @param leaseFor how long they are hidden from other consumers, up to 12 hours
   * @param waitFor how long to wait while there are none, up to a minute
   * @return the deliveries, or a failure with {@link NotFoundException} if there is no such queue
   */
  CompletableFuture<List<Delivery>> lease(
      String queue, int max, Duration leaseFor, Duration waitFor);

  /** Settles up to 1,000 leased deliveries by id, and returns how many were not settled before. */
  int acknowledge(String queue, List<String> ids);
}

package dev.duewheel;

import java.util.List;

/**
 * The stored targets, and this node's routes to them. A target's events are kept from when its name
 * is first stored until it is {@linkplain #remove removed}, whether or not any node pushes them.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface Targets {
  /**
   * Starts more routes on this node, as {@link DuewheelBuilder#route} does at start.
   *
   * @throws InvalidInputException if this node already has a route with one of the names
   */
  void start(List<Route> routes);

  /**
   * Stores the targets of routes without starting them, for a later {@link #start} or for another
   * node.
   *
   * @throws InvalidInputException if this node already has a route with one of the names
   */
  void declare(List<Route> routes);

  /**
   * Stops a route on this node, after its pushes in flight have ended. Its events are kept.
   *
   * @return false if this node has no such route, as after an earlier stop
   */
  default boolean stop(String name) {
    return !stop(List.of(name)).isEmpty();
  }

  /**
   * Like {@link #stop(String)}, for routes that drain side by side within one drain timeout.
   *
   * @return the names of those that this node had
   */
  List<String> stop(List<String> names);

  /** Returns the names of all stored targets. */
  List<String> names();

  /**
   * Forgets a target, and discards the events that wait for it.
   *
   * @throws NotFoundException if there is no such target
   * @throws ConflictException if this node still has its route
   */
  void remove(String name);
}

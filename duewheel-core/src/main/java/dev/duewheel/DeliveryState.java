package dev.duewheel;

/** Where a delivery stands. A settled one is gone. */
public enum DeliveryState {
  /** It has not failed: it is in flight, leased, or waits for its turn or for its target. */
  PENDING,
  /** It has failed, and is tried again. Later events of its key and target wait behind it. */
  FAILING,
  /** It failed for the route's whole retry time, and waits for an operator. */
  PARKED
}

package dev.duewheel.trials.faults;

import dev.duewheel.trials.rig.StoreKind;
import java.util.Locale;

/** What can go wrong besides a kill. */
enum Fault {
  FREEZE,
  CUT,
  BLACK_HOLE,
  HUNG_RECEIVER,
  FULL_DISK,
  DATABASE_RESTART,
  DATABASE_CRASH;

  /** SQLite has no server of its own: killing the node is its crash. */
  boolean appliesTo(StoreKind store) {
    return store != StoreKind.SQLITE || (this != DATABASE_RESTART && this != DATABASE_CRASH);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

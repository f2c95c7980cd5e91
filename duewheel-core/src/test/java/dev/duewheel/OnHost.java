package dev.duewheel;

import dev.duewheel.internal.node.Host;
import dev.duewheel.internal.sql.Store;

/** Opens to the simulation the way to start an engine that users do not have. */
public final class OnHost {
  private OnHost() {}

  public static Duewheel start(DuewheelBuilder builder, Store store, Host host) {
    return builder.start(settings -> store, host);
  }
}

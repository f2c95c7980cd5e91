package dev.duewheel.internal.node;

import dev.duewheel.EngineListener;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells every listener, and keeps their faults away from the engine. */
public final class Listeners {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  private final List<EngineListener> listeners;

  public Listeners(List<EngineListener> listeners) {
    this.listeners = listeners;
  }

  public void tell(Consumer<EngineListener> news) {
    for (EngineListener listener : listeners) {
      try {
        news.accept(listener);
      } catch (Throwable e) {
        LOG.warn("A listener failed", e);
      }
    }
  }
}

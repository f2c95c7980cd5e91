package dev.duewheel.internal.store;

import dev.duewheel.EventType;
import dev.duewheel.internal.rules.RecordedEvent;
import java.util.Set;

/**
 * Which events a target takes. It is stored, so that every node keeps events for every target.
 *
 * @param topics empty for all
 * @param queue whether consumers pull its events
 */
public record Subscription(
    String target, Set<EventType> types, Set<String> topics, boolean queue, long retryForMillis) {

  public boolean takes(RecordedEvent event) {
    return takes(event.type(), event.topic());
  }

  public boolean takes(EventType type, String topic) {
    return types.contains(type) && (topics.isEmpty() || topics.contains(topic));
  }
}

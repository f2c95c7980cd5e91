package dev.duewheel.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.Event;
import java.time.Instant;
import java.util.UUID;

/** An event as the rules give it. */
public sealed interface RecordedEvent extends Event permits DeadlineEvent, ScheduleEvent {
  /**
   * Returns the sequence after which a new record's events count. It comes from the time, so a key
   * that was purged and is used again still gives rising sequences and fresh ids.
   */
  static long sequenceBefore(long nowMillis, long lastSequence) {
    return Math.max(nowMillis * 1_000, lastSequence);
  }

  Kind kind();

  long timeMillis();

  @Override
  default Instant time() {
    return Instant.ofEpochMilli(timeMillis());
  }

  /** Derives the id, so that it needs no storage and is the same wherever the event is read. */
  @Override
  default String id() {
    String name = kind().code() + "/" + sequence() + "/" + key();
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}

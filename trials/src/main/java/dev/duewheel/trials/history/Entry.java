package dev.duewheel.trials.history;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a history. Times are epoch milliseconds. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "entry")
@JsonSubTypes({
  @JsonSubTypes.Type(Entry.Call.class),
  @JsonSubTypes.Type(Entry.Arrival.class),
  @JsonSubTypes.Type(Entry.Schedule.class),
  @JsonSubTypes.Type(Entry.Injected.class),
  @JsonSubTypes.Type(Entry.NotInjected.class),
  @JsonSubTypes.Type(Entry.Stuck.class),
  @JsonSubTypes.Type(Entry.Stored.class),
  @JsonSubTypes.Type(Entry.End.class)
})
public sealed interface Entry {
  /**
   * One attempt at a command.
   *
   * @param status 0 if no answer came
   * @param told the deadline in the reply, be that a success or a conflict
   */
  record Call(Command command, long sentAt, long answeredAt, int status, @Nullable Snapshot told)
      implements Entry {
    public boolean acknowledged() {
      return status / 100 == 2;
    }

    public boolean refused() {
      return status / 100 == 4;
    }

    /** Tells whether the caller cannot know if the command took effect. */
    public boolean unknown() {
      return !acknowledged() && !refused();
    }
  }

  /** A request that reached the receiver. Only an {@code accepted} one got a 2xx. */
  record Arrival(long at, String webhookId, Event event, boolean accepted) implements Entry {}

  /** A schedule that was acknowledged, and that ran at least from its start to {@code until}. */
  record Schedule(String key, long startAt, long everyMillis, long until) implements Entry {}

  /** A fault, from its start until the servers had caught up. */
  record Injected(String fault, long from, long healedAt, long recoveredAt, String detail)
      implements Entry {}

  /** A fault that was planned, and that this machine or user could not bring about. */
  record NotInjected(String fault, String reason) implements Entry {}

  /** A server that died by itself or did not recover, or whatever else broke the run off. */
  record Stuck(String what) implements Entry {}

  /** A deadline and its events, as the store held them after the end. */
  record Stored(String key, Snapshot deadline, List<Event> events) implements Entry {}

  /** The run is over, and every deadline in the store has been read. */
  record End(long at) implements Entry {}
}

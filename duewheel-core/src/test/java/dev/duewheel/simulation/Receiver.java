package dev.duewheel.simulation;

import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.model.Expected;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What one target has received, held against the events that the model expects of each key. */
final class Receiver {
  /** A poll takes 50 ms, and a consumer pauses for up to 300. */
  private static final long CALM_WAIT_NANOS = 150 * Scheduler.MILLI;

  private static final long CALM_WAIT_IN_QUEUE_NANOS = 500 * Scheduler.MILLI;

  /** How long after a thaw or a jump a node can still act on a lease that is over. */
  private static final long UNAWARE_NANOS = 2 * Scheduler.SECOND;

  final String name;

  private final World world;
  private final Trace trace;
  private final Referee referee;
  private final Predicate<EventType> takes;
  private final Kind kind;
  private final Map<String, List<Arrival>> arrivals = new HashMap<>();

  /** How events reach it. */
  enum Kind {
    PUSHED,
    /** Its route parks an event soon, so later ones of a key may pass one that failed. */
    PUSHED_IMPATIENTLY,
    PULLED
  }

  /** An event that has come at least once. */
  static final class Arrival {
    private final Event event;
    private final long atNanos;
    private boolean accepted;

    private Arrival(Event event, long atNanos) {
      this.event = event;
      this.atNanos = atNanos;
    }

    void accept() {
      accepted = true;
    }
  }

  Receiver(World world, Referee referee, String name, Predicate<EventType> takes, Kind kind) {
    this.world = world;
    this.trace = world.trace();
    this.referee = referee;
    this.name = name;
    this.takes = takes;
    this.kind = kind;
    referee.watch(this);
  }

  Arrival arrives(Event event, Life from) {
    String key = event.key();
    String facts = World.FACTS.of(event);
    trace.add(key, name + " gets " + facts);
    List<Arrival> before = arrivals.computeIfAbsent(key, unused -> new ArrayList<>());
    for (int i = before.size() - 1; i >= 0; i--) {
      if (before.get(i).event.sequence() == event.sequence()) {
        checkRepeat(event, before.get(i), i < before.size() - 1, from);
        return before.get(i);
      }
    }
    int[] expected = placesOf(key);
    trace.check(
        before.size() < expected.length, key, "%s got \"%s\", which no commit gave", name, facts);
    String next = referee.model.eventsOf(key).get(expected[before.size()]).facts();
    long freeAt = referee.commitTime(key, expected[before.size()]);
    trace.check(
        facts.equals(next), key, "%s got \"%s\", and the model says \"%s\"", name, facts, next);
    if (!before.isEmpty()) {
      Arrival last = before.get(before.size() - 1);
      trace.check(last.event.sequence() < event.sequence(), key, "the sequence fell");
      trace.check(
          last.accepted || kind == Kind.PUSHED_IMPATIENTLY,
          key,
          "out of order: %s got an event before it had taken the last",
          name);
      freeAt = Math.max(freeAt, last.atNanos);
    }
    long waited = world.scheduler().now() - freeAt;
    boolean prompt = waited <= (kind == Kind.PULLED ? CALM_WAIT_IN_QUEUE_NANOS : CALM_WAIT_NANOS);
    trace.check(
        prompt || !world.setup().isCalm(), key, "%s waited %s ns in a calm run", name, waited);
    trace.count("events delivered");
    before.add(new Arrival(event, world.scheduler().now()));
    return before.get(before.size() - 1);
  }

  boolean hasAllOf(String key) {
    List<Arrival> got = arrivals.getOrDefault(key, List.of());
    return got.size() == placesOf(key).length && got.stream().allMatch(each -> each.accepted);
  }

  /**
   * An old event may follow a later one only if it was parked, or if its sender had no way to know
   * that its lease was over.
   */
  private void checkRepeat(Event event, Arrival first, boolean stale, Life from) {
    String key = event.key();
    trace.count(stale ? "repeats after a later event" : "repeats");
    trace.check(!world.setup().isCalm(), key, "%s got an event twice in a calm run", name);
    trace.check(
        event.toJson().equals(first.event.toJson()), key, "an event changed between attempts");
    boolean excused =
        kind == Kind.PUSHED_IMPATIENTLY
            || from.wasFrozenWithin(UNAWARE_NANOS)
            || world.clock().jumpedForwardWithin(UNAWARE_NANOS);
    trace.check(
        !stale || excused, key, "out of order: %s got an old event again after a later one", name);
  }

  /** Returns where the events that it takes stand among all of a key's. */
  private int[] placesOf(String key) {
    List<Expected> events = referee.model.eventsOf(key);
    return IntStream.range(0, events.size())
        .filter(i -> takes.test(events.get(i).type()))
        .toArray();
  }
}

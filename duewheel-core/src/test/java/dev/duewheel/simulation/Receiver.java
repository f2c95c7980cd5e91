package dev.duewheel.simulation;

import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.model.Expected;
import dev.duewheel.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one target has received, held against the events that the model expects of each key. */
final class Receiver {
  final String name;

  private final World world;
  private final Trace trace;
  private final Model model;
  private final Predicate<EventType> takes;
  private final boolean parks;
  private final Map<String, List<Arrival>> arrivals = new HashMap<>();

  /** An event that has come at least once. */
  static final class Arrival {
    private final Event event;
    private boolean accepted;

    private Arrival(Event event) {
      this.event = event;
    }

    void accept() {
      accepted = true;
    }
  }

  /** If its route {@code parks} events soon, later ones of a key may pass one that failed. */
  Receiver(World world, Referee referee, String name, Predicate<EventType> takes, boolean parks) {
    this.world = world;
    this.trace = world.trace();
    this.model = referee.model;
    this.name = name;
    this.takes = takes;
    this.parks = parks;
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
    List<Expected> expected = expectedOf(key);
    trace.check(
        before.size() < expected.size(), key, "%s got \"%s\", which no commit gave", name, facts);
    String next = expected.get(before.size()).facts();
    trace.check(
        facts.equals(next), key, "%s got \"%s\", and the model says \"%s\"", name, facts, next);
    if (!before.isEmpty()) {
      Arrival last = before.get(before.size() - 1);
      trace.check(last.event.sequence() < event.sequence(), key, "the sequence fell");
      trace.check(
          last.accepted || parks,
          key,
          "out of order: %s got an event before it had taken the last",
          name);
    }
    trace.count("events delivered");
    before.add(new Arrival(event));
    return before.get(before.size() - 1);
  }

  boolean hasAllOf(String key) {
    List<Arrival> got = arrivals.getOrDefault(key, List.of());
    return got.size() == expectedOf(key).size() && got.stream().allMatch(each -> each.accepted);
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
    boolean excused = parks || from.wasFrozen() || world.clock().hasJumpedForward();
    trace.check(
        !stale || excused, key, "out of order: %s got an old event again after a later one", name);
  }

  private List<Expected> expectedOf(String key) {
    return model.eventsOf(key).stream().filter(event -> takes.test(event.type())).toList();
  }
}

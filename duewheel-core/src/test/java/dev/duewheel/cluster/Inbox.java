package dev.duewheel.cluster;

import dev.duewheel.Event;
import dev.duewheel.Route;
import dev.duewheel.testsupport.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A target that keeps what it is sent, in order of arrival. */
final class Inbox {
  private final List<Event> events = new ArrayList<>();

  Route route() {
    return route("inbox");
  }

  Route route(String name) {
    return Route.toHandler(name, this::add);
  }

  synchronized void add(Event event) {
    events.add(event);
    notifyAll();
  }

  synchronized List<Event> events() {
    return List.copyOf(events);
  }

  List<Event> of(String key) {
    return events().stream().filter(event -> event.key().equals(key)).toList();
  }

  /** Waits for a key's first event. */
  Event await(String key) throws InterruptedException {
    await("an event of " + key, () -> !of(key).isEmpty());
    return of(key).get(0);
  }

  List<Event> await(int count) throws InterruptedException {
    await(count + " events", () -> events.size() >= count);
    return events();
  }

  private synchronized void await(String what, BooleanSupplier arrived)
      throws InterruptedException {
    long deadline = System.nanoTime() + Await.PATIENCE.toNanos();
    while (!arrived.getAsBoolean()) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new AssertionError("Waited in vain for " + what + "; " + events.size() + " came");
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }
}

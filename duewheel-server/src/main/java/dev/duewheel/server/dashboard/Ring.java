package dev.duewheel.server.dashboard;

import dev.duewheel.Monitor;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One ring of the overview's wheel: how many deadlines fall due in each of a row of slots.
 *
 * <p>Slots lie on whole multiples of their length, so a deadline stays in its slot from one reading
 * to the next. The first counts from now, and one more than a full turn counts up to a turn from
 * now, so the counts add up to exactly the next minute, hour or day.
 */
record Ring(Instant from, Duration slot, List<Long> counts) {
  static Ring read(Monitor monitor, Instant now, Duration turn, int slots, long atMost) {
    Duration slot = turn.dividedBy(slots);
    Instant from = now.minusMillis(Math.floorMod(now.toEpochMilli(), slot.toMillis()));
    Instant end = now.plus(turn);
    List<Long> counts = new ArrayList<>();
    for (Instant at = from; at.isBefore(end); at = at.plus(slot)) {
      Instant next = at.plus(slot);
      counts.add(
          monitor.countDue(at.isBefore(now) ? now : at, next.isAfter(end) ? end : next, atMost));
    }
    return new Ring(from, slot, List.copyOf(counts));
  }
}

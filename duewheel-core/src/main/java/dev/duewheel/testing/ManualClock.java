package dev.duewheel.testing;

import static java.util.Objects.requireNonNull;

import dev.duewheel.internal.node.ClockFollowers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A clock that moves only when a test moves it. Give it to {@link
 * dev.duewheel.DuewheelBuilder#clock}, and a 30-day timeout is tested in milliseconds:
 *
 * <pre>{@code
 * wheel.create(NewDeadline.of("order-1").timeout(ofDays(30)));
 * clock.advance(ofDays(30));
 * assertThat(cancelledOrders).containsExactly("order-1");
 * }</pre>
 */
public final class ManualClock extends Clock {
  private static final long PATIENCE_SECONDS = 60;

  private final List<ClockFollowers.Follower> engines = ClockFollowers.register(this);
  private volatile Instant now;

  /** Makes a clock that stands at an instant. */
  public ManualClock(Instant start) {
    this.now = requireNonNull(start, "start");
  }

  /**
   * Moves forward, and returns once all that fell due on the way has been handled.
   *
   * <p>It stops at each checkpoint, reminder, occurrence and retry, so a handler sees the time of
   * its event, and a deadline that a handler creates fires too. {@code advance(Duration.ZERO)}
   * waits for the events of the commands given so far. A handler must not call it.
   *
   * @throws IllegalArgumentException if the duration is negative
   * @throws IllegalStateException if the engines are still busy at one instant after a minute
   */
  public synchronized void advance(Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException(duration + " is negative; use set to go back");
    }
    Instant end = now.plus(duration);
    for (long next = awaitRest(); now.isBefore(end); next = awaitRest()) {
      now = next <= end.toEpochMilli() ? Instant.ofEpochMilli(next) : end;
    }
  }

  /**
   * Jumps forward or back, and waits for nothing, as a wall clock does when it is stepped or when a
   * process wakes from a freeze.
   */
  public void set(Instant instant) {
    now = requireNonNull(instant, "instant");
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  /** Returns a view of this clock in a zone, for the application's own use. */
  @Override
  public Clock withZone(ZoneId zone) {
    InstantSource source = () -> now;
    return source.withZone(zone);
  }

  /** One engine's work can give another some, so they are asked until none has done any. */
  private long awaitRest() {
    long giveUpAtNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (true) {
      boolean worked = false;
      long next = Long.MAX_VALUE;
      for (ClockFollowers.Follower engine : engines) {
        ClockFollowers.Rest rest = await(engine.whenAtRest(), giveUpAtNanos);
        worked |= rest.worked();
        next = Math.min(next, rest.nextMillis());
      }
      if (!worked || engines.size() == 1) {
        return next;
      }
    }
  }

  private ClockFollowers.Rest await(CompletableFuture<ClockFollowers.Rest> rest, long untilNanos) {
    try {
      return rest.get(untilNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while the engine was at work", e);
    } catch (ExecutionException e) {
      throw new IllegalStateException(
          "the engine could not do what was due at " + now, e.getCause());
    } catch (TimeoutException e) {
      throw new IllegalStateException(
          "the engine is still busy at " + now + "; does a handler block, or loop with no delay?",
          e);
    }
  }
}

package dev.duewheel.internal.node;

import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** The engines that run on each manual clock, so that moving the clock can wait for them. */
public final class ClockFollowers {
  private static final Map<Clock, List<Follower>> BY_CLOCK =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ClockFollowers() {}

  /** An engine, as a manual clock sees it. */
  @FunctionalInterface
  public interface Follower {
    /** Completes when all that is due has been handled. */
    CompletableFuture<Rest> whenAtRest();
  }

  /**
   * An engine with nothing to do.
   *
   * @param worked whether it changed anything since it last reported
   * @param nextMillis when it next has something to do; {@code Long.MAX_VALUE} for never
   */
  public record Rest(boolean worked, long nextMillis) {}

  /** Declares a clock manual, and returns the live list of its followers. */
  public static List<Follower> register(Clock clock) {
    return BY_CLOCK.computeIfAbsent(clock, unused -> new CopyOnWriteArrayList<>());
  }

  /** Returns the live list of a clock's followers, if it is manual. */
  public static Optional<List<Follower>> of(Clock clock) {
    return Optional.ofNullable(BY_CLOCK.get(clock));
  }
}

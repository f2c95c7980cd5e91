package dev.duewheel.simulation;

import dev.duewheel.model.Ticks;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.LongStream;

/** The database's clock, or on one node the machine's. It runs with virtual time, and it jumps. */
final class WallClock implements InstantSource {
  /** A node follows a step at its next heartbeat, which a freeze or an outage can put off. */
  private static final long NOTICED_NANOS = 5 * Scheduler.SECOND;

  /** A step back past the retention time could give a purged key's sequences again. */
  private static final long MAX_BEHIND_NANOS = 3 * Scheduler.SECOND;

  private final Scheduler scheduler;
  private final Deque<Setting> earlier = new ArrayDeque<>();
  private long offsetNanos;
  private long highestOffsetNanos;
  private long jumpedForwardAt;

  private record Setting(long offsetNanos, long until) {}

  WallClock(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  @Override
  public Instant instant() {
    return Ticks.ZERO.plusNanos(scheduler.now() + offsetNanos);
  }

  /** Returns the time as the model counts it. */
  long tick() {
    return tickAt(offsetNanos);
  }

  /** Returns the latest tick that a node may believe it is. */
  long latestTick() {
    return tickAt(recentOffsets().max().orElseThrow());
  }

  boolean isSteady() {
    return recentOffsets().count() == 1;
  }

  boolean jumpedForwardWithin(long nanos) {
    return jumpedForwardAt > 0 && scheduler.now() - jumpedForwardAt < nanos;
  }

  void jump(long nanos) {
    earlier.add(new Setting(offsetNanos, scheduler.now()));
    offsetNanos = Math.max(offsetNanos + nanos, highestOffsetNanos - MAX_BEHIND_NANOS);
    highestOffsetNanos = Math.max(highestOffsetNanos, offsetNanos);
    jumpedForwardAt = nanos > 0 ? scheduler.now() : jumpedForwardAt;
  }

  private LongStream recentOffsets() {
    earlier.removeIf(setting -> scheduler.now() - setting.until() > NOTICED_NANOS);
    return LongStream.concat(
        LongStream.of(offsetNanos), earlier.stream().mapToLong(Setting::offsetNanos));
  }

  private long tickAt(long offset) {
    return Math.floorDiv(scheduler.now() + offset, Scheduler.MILLI);
  }
}

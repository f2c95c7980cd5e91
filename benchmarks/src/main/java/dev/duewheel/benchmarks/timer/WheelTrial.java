package dev.duewheel.benchmarks.timer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.duewheel.timer.TimingWheel;
import dev.duewheel.timer.TimingWheel.Handle;
import java.util.SplittableRandom;
import org.agrona.DeadlineTimerWheel;
import org.agrona.DeadlineTimerWheel.TimerHandler;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A single-threaded wheel on a simulated clock. Each step schedules a timer up to a horizon ahead.
 * Every second timer is cancelled at a random point of its life, and the rest expire.
 */
final class WheelTrial {

  private interface Subject {
    void schedule(long deadline);

    /** Schedules a timer, and keeps its handle under {@code index}. */
    void schedule(long deadline, int index);

    boolean cancel(int index);

    int expire(long now);

    long size();
  }

  private final SplittableRandom random = new SplittableRandom(1);
  private final Subject wheel;
  private final int horizon;
  private final int[] order;
  private final double pairsPerTick;
  private double owed;
  private long now;
  private int position;

  /** The half of the handles that this pass writes; it cancels those in the other half. */
  private int half;

  private boolean cancelling;
  private long scheduled;
  private long removed;

  /** Agrona gets a slot for each tick of the horizon, unless its name ends in {@code -SLOTS}. */
  WheelTrial(String name, int pending) {
    horizon = horizon(pending);
    // Those to be cancelled wait one pass on average, a quarter of the horizon; the others half.
    order = Producer.shuffled(pending / 3, random);
    pairsPerTick = order.length / (horizon / 4.0);
    String[] parts = name.split("-", -1);
    int slots = parts.length > 1 ? Integer.parseInt(parts[1]) : horizon;
    wheel =
        switch (parts[0]) {
          case "duewheel" -> new Duewheel(2 * order.length);
          case "agrona" -> new Agrona(slots, 2 * order.length, null);
          case "agronaItems" -> new Agrona(slots, 2 * order.length, new Long2ObjectHashMap<>());
          default -> throw new IllegalArgumentException("there is no wheel named " + name);
        };
  }

  /** Returns how many ticks ahead deadlines lie. */
  static int horizon(int pending) {
    return Math.min(1 << 16, 2 * Integer.highestOneBit(pending));
  }

  void run() {
    long warm = System.nanoTime() + 500_000_000;
    while (now < horizon || System.nanoTime() < warm) {
      runTicks();
    }
    long before = scheduled;
    long start = System.nanoTime();
    while (System.nanoTime() - start < 1_500_000_000) {
      runTicks();
    }
    Trial.report("mix", (scheduled - before) * 1e3 / (System.nanoTime() - start));
    if (scheduled - removed != wheel.size()) {
      throw new IllegalStateException("the wheel lost count of its timers");
    }
  }

  private void runTicks() {
    for (int i = 0; i < 256; i++) {
      removed += wheel.expire(++now);
      for (owed += pairsPerTick; owed >= 1; owed--) {
        schedulePair();
      }
    }
  }

  private void schedulePair() {
    wheel.schedule(now + 1 + random.nextInt(horizon));
    wheel.schedule(now + horizon / 2 + 4 + random.nextInt(horizon / 2), half + position);
    scheduled += 2;
    if (cancelling) {
      if (!wheel.cancel(order.length - half + order[position])) {
        throw new IllegalStateException("a timer expired early");
      }
      removed++;
    }
    if (++position == order.length) {
      position = 0;
      half = order.length - half;
      cancelling = true;
    }
  }

  private static final class Duewheel implements Subject {
    private final TimingWheel<String> wheel = new TimingWheel<>(0, 1);
    private final Handle<String>[] handles;

    @SuppressWarnings("unchecked")
    Duewheel(int handleCount) {
      handles = (Handle<String>[]) new Handle<?>[handleCount];
    }

    @Override
    public void schedule(long deadline) {
      wheel.schedule("item", deadline);
    }

    @Override
    public void schedule(long deadline, int index) {
      handles[index] = wheel.schedule("item", deadline);
    }

    @Override
    @SuppressWarnings("NullAway") // A cell is refilled before it is read again.
    public boolean cancel(int index) {
      Handle<String> handle = handles[index];
      handles[index] = null;
      return wheel.cancel(handle);
    }

    @Override
    public int expire(long now) {
      return wheel.poll(now, Integer.MAX_VALUE, item -> {});
    }

    @Override
    public long size() {
      return wheel.size();
    }
  }

  /** It holds only ids. With a map from id to item, it does the job that ours does. */
  private static final class Agrona implements Subject {
    private final DeadlineTimerWheel wheel;
    private final long[] ids;

    private final @Nullable Long2ObjectHashMap<String> items;
    private final TimerHandler onExpiry = (unit, time, id) -> forget(id);

    Agrona(int slots, int handleCount, @Nullable Long2ObjectHashMap<String> items) {
      this.items = items;
      wheel = new DeadlineTimerWheel(MILLISECONDS, 0, 1, slots);
      ids = new long[handleCount];
    }

    @Override
    public void schedule(long deadline) {
      add(deadline);
    }

    @Override
    public void schedule(long deadline, int index) {
      ids[index] = add(deadline);
    }

    @Override
    public boolean cancel(int index) {
      return wheel.cancelTimer(ids[index]) && forget(ids[index]);
    }

    @Override
    public int expire(long now) {
      int count = 0;
      while (wheel.currentTickTime() <= now) {
        count += wheel.poll(now, onExpiry, Integer.MAX_VALUE);
      }
      return count;
    }

    @Override
    public long size() {
      return wheel.timerCount();
    }

    private long add(long deadline) {
      long id = wheel.scheduleTimer(deadline);
      if (items != null) {
        items.put(id, "item");
      }
      return id;
    }

    private boolean forget(long id) {
      return items == null || items.remove(id) != null;
    }
  }
}

package dev.duewheel.benchmarks.timer;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.duewheel.benchmarks.timer.Contender.Task;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One thread's share of the pending timers, and the operations on them. */
final class Producer {
  /** Far enough off that no timer comes due in a trial. */
  private static final long MIN_DELAY = SECONDS.toNanos(120);

  private static final int BATCH = 500;
  private static final Task NEVER_RUNS = Producer::fail;

  enum Operation {
    RANDOM,
    NEWEST,
    HEARTBEAT
  }

  // A pass visits the handles in a shuffled order, and writes their successors in sequence to a
  // second array. Random stores into one big array would mostly time the collector's card table.
  private Object[] handles;
  private Object[] successors;
  private final int[] order;
  private int position;
  private final SplittableRandom seeds;

  /** Makes room for {@code count} timers, a multiple of 500. */
  Producer(int count, long seed) {
    seeds = new SplittableRandom(seed);
    handles = new Object[count];
    successors = new Object[count];
    order = shuffled(count, seeds);
  }

  static int[] shuffled(int count, SplittableRandom random) {
    int[] order = new int[count];
    Arrays.setAll(order, i -> i);
    for (int i = count - 1; i > 0; i--) {
      int j = random.nextInt(i + 1);
      int swapped = order[j];
      order[j] = order[i];
      order[i] = swapped;
    }
    return order;
  }

  void fill(Contender timer) {
    SplittableRandom random = seeds.split();
    Arrays.setAll(handles, i -> timer.schedule(NEVER_RUNS, delay(random)));
  }

  /** Repeats an operation until the clock reaches {@code end}, and returns how often. */
  long run(Contender timer, Operation operation, long end) {
    long count = 0;
    for (; System.nanoTime() - end < 0; count += BATCH) {
      switch (operation) {
        case RANDOM -> replaceRandom(timer);
        case NEWEST -> cancelNewest(timer);
        case HEARTBEAT -> postponeRandom(timer);
      }
    }
    return count;
  }

  private void cancelNewest(Contender timer) {
    SplittableRandom random = new SplittableRandom(seeds.nextLong());
    for (int i = 0; i < BATCH; i++) {
      timer.cancel(timer.schedule(NEVER_RUNS, delay(random)));
    }
  }

  private void replaceRandom(Contender timer) {
    SplittableRandom random = new SplittableRandom(seeds.nextLong());
    Object[] batch = takeBatch();
    for (int i = 0; i < BATCH; i++) {
      timer.cancel(batch[i]);
      successors[position + i] = timer.schedule(NEVER_RUNS, delay(random));
    }
    endBatch();
  }

  private void postponeRandom(Contender timer) {
    Object[] batch = takeBatch();
    for (int i = 0; i < BATCH; i++) {
      successors[position + i] = timer.postpone(batch[i], NEVER_RUNS, 2 * MIN_DELAY);
    }
    endBatch();
  }

  /** Looks up references only, and together, so that the lookup costs little beside the timer. */
  @SuppressWarnings("NullAway") // A cell is read once a pass, and refilled before the next.
  private Object[] takeBatch() {
    Object[] batch = new Object[BATCH];
    for (int i = 0; i < BATCH; i++) {
      batch[i] = handles[order[position + i]];
      handles[order[position + i]] = null;
    }
    return batch;
  }

  private void endBatch() {
    position += BATCH;
    if (position == order.length) {
      Object[] emptied = handles;
      handles = successors;
      successors = emptied;
      position = 0;
    }
  }

  private static long delay(SplittableRandom random) {
    return MIN_DELAY + Math.multiplyHigh(random.nextLong() >>> 1, 2 * MIN_DELAY);
  }

  private static void fail() {
    System.err.println("a timer that should have stayed pending has fired");
    Runtime.getRuntime().halt(1);
  }
}

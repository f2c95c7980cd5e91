package dev.duewheel.benchmarks.engine;

import dev.duewheel.DeliveryState;
import dev.duewheel.Duewheel;
import dev.duewheel.NewDeadline;
import dev.duewheel.benchmarks.report.Figures;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gives an engine work, and prints figures. */
final class Load {
  static final String PAYLOAD = "{\"owner\":7,\"order\":\"A-1234567\"}";

  private static final int IN_FLIGHT = 16_384;

  private Load() {}

  /** Returns a random UUID, the worst kind of key for an index. */
  static String key() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }

  /** Creates deadlines one call at a time, with a bounded number unanswered. */
  static void create(Duewheel wheel, int count, IntFunction<NewDeadline> deadline) {
    Semaphore permits = new Semaphore(IN_FLIGHT);
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    for (int i = 0; i < count; i++) {
      permits.acquireUninterruptibly();
      var unused =
          wheel
              .createAsync(deadline.apply(i).payload(PAYLOAD))
              .whenComplete(
                  (created, thrown) -> {
                    if (thrown != null) {
                      failure.set(thrown);
                    }
                    permits.release();
                  });
    }
    permits.acquireUninterruptibly(IN_FLIGHT);
    if (failure.get() != null) {
      throw new IllegalStateException("a create failed", failure.get());
    }
  }

  static void awaitSettled(Duewheel wheel) throws InterruptedException {
    while (wheel.monitor().countDeliveries(DeliveryState.PENDING, 1) > 0) {
      Thread.sleep(2);
    }
  }

  static void print(String what, double value, String unit) {
    System.out.printf("%-62s %10s %s%n", what, Figures.format(value), unit);
  }

  static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}

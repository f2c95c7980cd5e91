package dev.duewheel.benchmarks.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** One thing to fire once. Its key is random, so it lands anywhere in an index. */
record Item(String key, Instant dueAt) {
  static Item dueAt(long millis) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    UUID key = new UUID(random.nextLong(), random.nextLong());
    return new Item(key.toString(), Instant.ofEpochMilli(millis));
  }

  /** Returns one that is due in 1 to 30 days. */
  static Item distant() {
    long day = Duration.ofDays(1).toMillis();
    return dueAt(System.currentTimeMillis() + ThreadLocalRandom.current().nextLong(day, 30 * day));
  }
}

package dev.duewheel.benchmarks.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The handler: it notes when each key fires, and insists that each fires once. */
final class Firings implements Consumer<String> {
  private final Map<String, Integer> places = new HashMap<>();
  private final AtomicReferenceArray<Instant> times;
  private final CountDownLatch left;
  private final AtomicInteger strays = new AtomicInteger();

  Firings(List<String> keys) {
    keys.forEach(key -> places.put(key, places.size()));
    times = new AtomicReferenceArray<>(keys.size());
    left = new CountDownLatch(keys.size());
  }

  @Override
  public void accept(String key) {
    Instant now = Instant.now();
    Integer place = places.get(key);
    if (place != null && times.compareAndSet(place, null, now)) {
      left.countDown();
    } else {
      strays.incrementAndGet();
    }
  }

  void awaitAll(Duration patience) throws InterruptedException {
    if (!left.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
      throw new IllegalStateException(left.getCount() + " keys did not fire within " + patience);
    }
  }

  /** Returns when each key fired, in the order of the keys. */
  Stream<Instant> times() {
    if (strays.get() > 0) {
      throw new IllegalStateException(strays + " firings were repeats, or of unknown keys");
    }
    return IntStream.range(0, times.length()).mapToObj(times::get);
  }
}

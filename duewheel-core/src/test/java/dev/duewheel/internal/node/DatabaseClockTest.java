package dev.duewheel.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DatabaseClockTest {
  private long monotonicMicros = -5_000_000;
  private long offsetMicros = 1_900_000_000_000_000L;
  private final DatabaseClock clock = new DatabaseClock(() -> monotonicMicros * 1_000);

  @Test
  void aSlowFirstReplyDoesNotLeaveItBehind() {
    AtomicInteger replies = new AtomicInteger();

    clock.read(() -> reply(100, replies.getAndIncrement() == 0 ? 80_000 : 100));

    assertThat(lagMicros()).isBetween(0L, 100L);
  }

  @Test
  void itIsNeverAheadWhateverTheDelaysAndWithASlowerDatabaseClock() {
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      monotonicMicros += 250_000;
      offsetMicros -= 25;

      clock.read(() -> reply(random.nextInt(5_000), random.nextInt(5_000)));

      assertThat(lagMicros()).isBetween(0L, 5_000L);
    }
  }

  @Test
  void betweenReadingsItStaysBehindADatabaseClockThatRunsSlow() {
    clock.read(() -> reply(10, 10));

    monotonicMicros += 3_000_000;
    offsetMicros -= 450;

    assertThat(lagMicros()).isBetween(0L, 200L);
  }

  @Test
  void itFollowsAStepOfTheDatabasesClockEitherWayAtTheNextReading() {
    clock.read(() -> reply(100, 100));
    for (long step : List.of(-300_000_000L, 600_000_000L)) {
      offsetMicros += step;

      clock.read(() -> reply(100, 100));

      assertThat(lagMicros()).isBetween(0L, 100L);
    }
  }

  private long reply(long thereMicros, long backMicros) {
    monotonicMicros += thereMicros + backMicros;
    return monotonicMicros - backMicros + offsetMicros;
  }

  private long lagMicros() {
    return monotonicMicros + offsetMicros - clock.micros();
  }
}

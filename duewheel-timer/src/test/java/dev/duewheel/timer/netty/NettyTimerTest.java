package dev.duewheel.timer.netty;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.timer.ManualClock;
import dev.duewheel.timer.internal.Driver;
import io.netty.util.Timeout;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NettyTimerTest {
  @Test
  void cancelledTimeoutsAreAllReleasedWithinATenthOfASecond() {
    ManualClock clock = new ManualClock(0);
    Driver driver = new Driver(ManualClock.OPTIONS, clock);
    NettyTimer timer = new NettyTimer(driver);
    for (int round = 0; round < 2; round++) {
      List<WeakReference<Timeout>> timeouts =
          Stream.generate(() -> new WeakReference<>(timer.newTimeout(timeout -> {}, 1, DAYS)))
              .limit(1000)
              .toList();
      assertThat(timer.pendingTimeouts()).isEqualTo(1000);
      timeouts.forEach(timeout -> timeout.get().cancel());

      clock.advance(driver, 100);
      System.gc();
      assertThat(timeouts).allMatch(timeout -> timeout.refersTo(null));
      assertThat(timer.pendingTimeouts()).isZero();
    }
  }
}

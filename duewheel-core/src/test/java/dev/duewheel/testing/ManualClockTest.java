package dev.duewheel.testing;

import static dev.duewheel.EventType.DEADLINE_EXPIRED;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.duewheel.Delivery;
import dev.duewheel.DeliveryState;
import dev.duewheel.Duewheel;
import dev.duewheel.EventHandler;
import dev.duewheel.NewDeadline;
import dev.duewheel.NewSchedule;
import dev.duewheel.PageRequest;
import dev.duewheel.Route;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualClockTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private final ManualClock clock = new ManualClock(START);
  private final List<Instant> handledAt = new CopyOnWriteArrayList<>();
  @TempDir private Path folder;
  private Duewheel wheel;

  @BeforeEach
  void start() {
    wheel = Duewheel.builder().sqlite(folder.resolve("a.db")).clock(clock).start();
  }

  @AfterEach
  void stop() {
    wheel.close();
  }

  @Test
  void aHandlerSeesTheTimeOfItsEventAndTheDeadlinesThatItCreatesFireToo() {
    handle(
        event -> {
          handledAt.add(clock.instant());
          wheel.create(NewDeadline.of(event.key() + "+").timeout(ofDays(10)));
        });
    wheel.create(NewDeadline.of("a").timeout(ofDays(10)));

    clock.advance(ofDays(30).minusMillis(1));
    assertThat(handledAt).containsExactly(day(10), day(20));

    clock.advance(ofMillis(1));
    assertThat(handledAt).containsExactly(day(10), day(20), day(30));
  }

  @Test
  void noOccurrenceOfAScheduleIsMissed() {
    handle(event -> handledAt.add(clock.instant()));
    wheel.schedules().put(NewSchedule.of("daily").cron("0 0 * * *"));

    clock.advance(ofDays(3));

    assertThat(handledAt).containsExactly(day(1), day(2), day(3));
  }

  @Test
  void aHandlerThatKeepsFailingIsRetriedOnTheWayAndThenParked() {
    EventHandler failing =
        event -> {
          handledAt.add(clock.instant());
          throw new IllegalStateException("no");
        };
    wheel.targets().start(List.of(Route.toHandler("h", failing).retryFor(ofHours(1))));
    wheel.create(NewDeadline.of("a").timeout(ofDays(1)));

    clock.advance(ofDays(2));

    assertThat(handledAt).startsWith(day(1)).endsWith(day(1).plus(ofHours(1)));
    assertThat(wheel.deliveries().list(DeliveryState.PARKED, PageRequest.FIRST).items())
        .extracting(Delivery::attempts)
        .containsExactly(handledAt.size());
  }

  @Test
  void itWaitsForWorkThatOneEngineGivesAnother() {
    try (Duewheel other =
        Duewheel.builder()
            .sqlite(folder.resolve("b.db"))
            .clock(clock)
            .on(DEADLINE_EXPIRED, event -> wheel.create(NewDeadline.of("b").timeout(ZERO)))
            .start()) {
      handle(event -> handledAt.add(clock.instant()));
      other.create(NewDeadline.of("a").timeout(ofDays(1)));

      clock.advance(ofDays(1));

      assertThat(handledAt).containsExactly(day(1));
    }
  }

  @Test
  void aRouteThatIsOnlyDeclaredIsNotWaitedForAndMissesNothing() {
    handle(event -> {});
    List<Route> later = List.of(Route.toHandler("later", event -> handledAt.add(event.time())));
    wheel.targets().declare(later);
    wheel.create(NewDeadline.of("a").timeout(ofDays(1)));

    clock.advance(ofDays(2));
    assertThat(handledAt).isEmpty();

    wheel.targets().start(later);
    clock.advance(ZERO);
    assertThat(handledAt).containsExactly(day(1));
  }

  @Test
  void aViewInAZoneMovesWithItAndOnlySetGoesBack() {
    var shanghai = clock.withZone(ZoneId.of("Asia/Shanghai"));
    clock.advance(ofHours(1));
    assertThat(ZonedDateTime.now(shanghai).getHour()).isEqualTo(9);

    assertThatIllegalArgumentException().isThrownBy(() -> clock.advance(ofHours(-1)));
    clock.set(START);
    assertThat(ZonedDateTime.now(shanghai).getHour()).isEqualTo(8);
  }

  private void handle(EventHandler handler) {
    wheel.targets().start(List.of(Route.toHandler("h", handler)));
  }

  private static Instant day(int days) {
    return START.plus(ofDays(days));
  }
}

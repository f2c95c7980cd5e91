package dev.duewheel.webhook;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.Delivery;
import dev.duewheel.Duewheel;
import dev.duewheel.NewDeadline;
import dev.duewheel.Route;
import dev.duewheel.testing.ManualClock;
import dev.duewheel.testsupport.Await;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
  private final ManualClock clock = new ManualClock(Instant.parse("2031-01-06T09:00:00Z"));

  /** The pause that a receiver asks for is spread by up to a quarter. */
  @ParameterizedTest
  @CsvSource({
    "429, 120, PT2M, PT2M30S",
    "503, in half an hour, PT25M, PT38M",
    "503, 999999999999999999, PT1H, PT1H15M",
    "429, 'Thu, 01 Jan 1970 00:00:00 GMT', PT0.1S, PT1S",
    "429, soon, PT0.1S, PT1S"
  })
  void isHeededFromTheSecondRetryOn(
      int status, String asked, Duration least, Duration most, @TempDir Path folder)
      throws Exception {
    String later = RFC_1123_DATE_TIME.format(OffsetDateTime.now(ZoneOffset.UTC).plusMinutes(30));
    String reply =
        "HTTP/1.1 %s X\r\nRetry-After: %s\r\nContent-Length: 0\r\n\r\n"
            .formatted(status, asked.replace("in half an hour", later));
    try (Receiver receiver = new Receiver(ServerSocketFactory.getDefault());
        Duewheel wheel =
            Duewheel.builder()
                .sqlite(folder.resolve("duewheel.db"))
                .clock(clock)
                .route(Route.to("busy", WebhookTarget.builder(receiver.url()).build()))
                .start()) {
      wheel.create(NewDeadline.of("k").timeout(Duration.ZERO));
      receiver.next().write(reply);
      Duration first = pauseAfter(wheel, 1);
      // An advance waits for the attempt that it starts.
      CompletableFuture<Void> advancing = CompletableFuture.runAsync(() -> clock.advance(first));
      receiver.next().write(reply);
      advancing.get();

      assertThat(first).isLessThan(Duration.ofSeconds(1));
      assertThat(pauseAfter(wheel, 2)).isBetween(least, most);
    }
  }

  private Duration pauseAfter(Duewheel wheel, int attempts) {
    Supplier<Delivery> delivery = () -> wheel.deliveries().ofDeadline("k").get(0);
    Await.until("the failure is stored", () -> delivery.get().attempts() == attempts);
    return Duration.between(clock.instant(), delivery.get().nextAttemptAt().orElseThrow());
  }
}

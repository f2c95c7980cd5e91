package outside;

import dev.duewheel.Duewheel;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.testing.ManualClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

public class Main {
  public static void main(String[] arguments) {
    ManualClock clock = new ManualClock(Instant.now());
    try (Duewheel wheel =
        Duewheel.builder()
            .sqlite(Path.of("duewheel.db"))
            .clock(clock)
            .on(
                EventType.DEADLINE_EXPIRED,
                event ->
                    System.out.printf("expired %s for %s lamps%n", event.key(), event.payload()))
            .start()) {
      wheel.create(NewDeadline.of("order-1").timeout(Duration.ofDays(30)).payload("2"));
      clock.advance(Duration.ofDays(30));
    }
  }
}

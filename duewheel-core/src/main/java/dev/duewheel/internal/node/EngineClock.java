package dev.duewheel.internal.node;

import java.time.Clock;
import java.time.Instant;

/** The time by which deadlines fall due. It may step back. */
@FunctionalInterface
public interface EngineClock {
  static EngineClock of(Clock clock) {
    return () -> {
      Instant now = clock.instant();
      return now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000;
    };
  }

  long micros();

  default long millis() {
    return micros() / 1_000;
  }
}

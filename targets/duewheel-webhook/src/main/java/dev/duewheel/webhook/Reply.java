package dev.duewheel.webhook;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;

/** All that counts of a receiver's reply. */
record Reply(int status, Optional<Duration> retryAfter) {
  static Reply of(HttpResponse response) {
    return new Reply(
        response.getCode(),
        Optional.ofNullable(response.getFirstHeader("Retry-After"))
            .map(Header::getValue)
            .flatMap(Reply::pause));
  }

  /** Reads seconds or a date. Anything else asks for nothing. */
  private static Optional<Duration> pause(String text) {
    if (text.matches("\\d{1,18}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(text)));
    }
    try {
      Instant until = RFC_1123_DATE_TIME.parse(text, Instant::from);
      return Optional.of(Duration.between(Instant.now(), until));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}

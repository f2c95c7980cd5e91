package dev.duewheel.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.CronDialect;
import dev.duewheel.InvalidInputException;
import dev.duewheel.internal.calendar.CalendarJson;
import dev.duewheel.internal.plan.Plans;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Damages good input at random. A parser may accept it or refuse it, and do nothing else. */
class ParserFuzzTest {
  private static final String NOISE = "0123456789 ,.:-+*/?#LWPTZ\"\\{}[]\n\0é٣ß\ud83d";

  @Test
  void durations() {
    fuzz(4000, text -> Durations.parse("by", text), "1h 30m", "P1W2DT3H4M5.5S", "250ms");
  }

  @Test
  void instants() {
    fuzz(4000, text -> Instants.parse("at", text), "2031-05-01T09:00:00.1234+08:00");
  }

  @Test
  void zones() {
    fuzz(300, text -> Zones.parse("zone", text), "Asia/Tokyo", "UTC+08:00", "-03");
  }

  @Test
  void payloads() {
    fuzz(4000, text -> Payloads.requireJson("payload", text), "{\"a\":[1.5e3,true,\"\\u00e9\"]}");
  }

  @Test
  void calendars() {
    fuzz(
        4000,
        CalendarJson::read,
        """
        {"zone":"UTC","hours":{"mon":["09:00-12:00","22:00-06:00"]},\
        "holidays":["2031-10-01"],"workdays":{"2031-09-28":["09:00-18:00"]}}\
        """);
  }

  @Test
  void cronExpressions() {
    for (CronDialect dialect : new CronDialect[] {null, CronDialect.QUARTZ}) {
      fuzz(
          5000,
          text -> Plans.cron(text, ZoneOffset.UTC, dialect),
          "*/5 22-2 1,15 JAN-JUL MON-FRI/2",
          "0 0/5 9 L-3,15W,LW * ? 2031-2040",
          "0 0 9 ? * FRI#3,MONL",
          "@daily");
    }
  }

  private static void fuzz(int rounds, Consumer<String> parser, String... seeds) {
    var random = new Random(3);
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      var text = new StringBuilder(seeds[random.nextInt(seeds.length)]);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        String noise = String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
        text.replace(
            at,
            at + random.nextInt(3),
            noise.repeat(random.nextInt(9) == 0 ? 25 : random.nextInt(2)));
      }
      try {
        parser.accept(text.toString());
      } catch (InvalidInputException e) {
        refused++;
        assertThat(e.getMessage()).hasSizeLessThan(500).doesNotContain("\n", "\0");
      } catch (RuntimeException e) {
        throw new AssertionError(Text.quote(text.toString()), e);
      }
    }
    assertThat(refused).isStrictlyBetween(0, rounds);
  }
}

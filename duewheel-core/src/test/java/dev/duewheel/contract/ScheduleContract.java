package dev.duewheel.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.Event;
import dev.duewheel.InvalidInputException;
import dev.duewheel.Misfire;
import dev.duewheel.NewSchedule;
import dev.duewheel.PageRequest;
import dev.duewheel.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Periodic tasks. */
abstract class ScheduleContract extends Story {
  private static NewSchedule everyMinute() {
    return NewSchedule.of("s").cron("* * * * *");
  }

  @Test
  void anIntervalCountsFromItsStartUntilItsEnd() {
    wheel
        .schedules()
        .put(NewSchedule.of("s").every(ofSeconds(7)).startAt(second(3)).endAt(second(17)));
    at(100);
    assertThat(told()).containsExactly("fired at 3", "fired at 10", "fired at 17");
    assertThat(wheel.schedules().find("s").orElseThrow().nextAt()).isEmpty();
  }

  @Test
  void missedOccurrencesFireOnceByDefault() {
    wheel.schedules().put(everyMinute());
    downUntil(330);
    assertThat(told()).containsExactly("fired at 240", "fired at 300");
    assertThat(pushed).extracting(Event::missed).containsExactly(4L, 0L);
  }

  @Test
  void orNotAtAll() {
    wheel.schedules().put(everyMinute().misfire(Misfire.SKIP));
    downUntil(330);
    assertThat(told()).containsExactly("fired at 300");
  }

  @Test
  void orEachInOrder() {
    wheel.schedules().put(everyMinute().misfire(Misfire.ALL));
    downUntil(60 * 120);
    assertThat(pushed).extracting(Event::time).hasSize(120).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void aVeryLongDowntimeIsCountedInSteps() {
    wheel.schedules().put(NewSchedule.of("s").every(ofSeconds(1)).misfireAfter(Duration.ZERO));
    downUntil(1_000_000);
    assertThat(pushed).extracting(Event::missed).containsExactly(999_999L, 0L);
  }

  @Test
  void theSamePutAtEveryStartLeavesThePlanAndWhatItMissed() {
    NewSchedule declared = NewSchedule.of("s").every(ofSeconds(100)).misfire(Misfire.ALL);
    wheel.schedules().put(declared);
    stop();
    clock.set(second(250));
    start();
    Schedule again = wheel.schedules().put(declared);
    assertThat(again.version()).isEqualTo(1);
    assertThat(again.nextAt()).contains(second(300));
    assertThat(told()).containsExactly("fired at 100", "fired at 200");
  }

  @Test
  void aScheduleThatIsMadeAgainDoesNotCatchUp() {
    wheel.schedules().put(everyMinute());
    at(60);
    wheel.schedules().delete("s");
    assertThat(wheel.schedules().find("s")).isEmpty();
    assertThat(wheel.schedules().list(PageRequest.FIRST).items()).isEmpty();
    at(660);
    wheel.schedules().put(everyMinute());
    at(720);
    assertThat(told()).containsExactly("fired at 60", "fired at 720");
    assertThat(pushed.get(1).sequence()).isGreaterThan(pushed.get(0).sequence());
  }

  @Test
  void aPausedScheduleFiresOnlyWhenTriggered() {
    wheel.schedules().put(everyMinute());
    assertThat(wheel.schedules().pause("s").nextAt()).isEmpty();
    at(200);
    wheel.schedules().trigger("s");
    assertThat(wheel.schedules().resume("s").nextAt()).contains(second(240));
    at(240);
    assertThat(told()).containsExactly("fired at 200", "fired at 240");
  }

  @Test
  void aBadPlanLeavesWhatWasStored() {
    Schedule stored = wheel.schedules().put(everyMinute());
    for (String cron : List.of("0 0 30 2 *", "0 0 9 ? * 2", "every day", "0 0 0 1 1 ? 2020")) {
      assertThatThrownBy(() -> wheel.schedules().put(NewSchedule.of("s").cron(cron)))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageStartingWith("cron: ");
    }
    assertThat(wheel.schedules().find("s")).contains(stored);
  }

  @Test
  void thePreviewAgreesWithWhatFires() {
    NewSchedule nightly = NewSchedule.of("s").cron("30 2 * * *").zone(ZoneId.of("Europe/Berlin"));
    clock.set(Instant.parse("2031-03-29T12:00:00Z"));
    List<Instant> preview = wheel.schedules().preview(nightly, clock.instant(), 2);
    wheel.schedules().put(nightly);
    restart();
    clock.advance(ofDays(2));
    assertThat(preview)
        .containsExactly(
            Instant.parse("2031-03-30T01:00:00Z"), Instant.parse("2031-03-31T00:30:00Z"));
    assertThat(pushed).extracting(Event::time).isEqualTo(preview);
  }
}

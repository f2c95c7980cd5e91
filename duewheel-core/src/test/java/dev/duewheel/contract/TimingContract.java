package dev.duewheel.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.DeadlineState;
import dev.duewheel.Event;
import dev.duewheel.NewDeadline;
import dev.duewheel.testsupport.Await;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deadlines fire by themselves, at their time and never before. */
abstract class TimingContract extends Story {
  @ParameterizedTest
  @ValueSource(longs = {1, 4_294_967_296L, 400 * 86_400_000L})
  void itFiresAtItsMillisecondAndNotTheOneBefore(long millis) {
    wheel.create(NewDeadline.of("k").timeout(ofMillis(millis)));
    clock.advance(ofMillis(millis - 1));
    assertThat(pushed).isEmpty();
    clock.advance(ofMillis(1));
    assertThat(pushed).extracting(Event::time).containsExactly(START.plusMillis(millis));
  }

  @Test
  void itFiresAfterARestartWithNoFurtherRequest() {
    wheel.create(timeout(10));
    restart();
    at(9);
    assertThat(pushed).isEmpty();
    at(10);
    assertThat(told()).containsExactly("expired at 10");
  }

  @ParameterizedTest
  @CsvSource({"50, 3", "3, 50"})
  void theOrderOfCreationMakesNoDifference(long first, long second) {
    wheel.create(NewDeadline.of("first").timeout(ofSeconds(first)));
    wheel.create(NewDeadline.of("second").timeout(ofSeconds(second)));
    at(3);
    assertThat(told()).containsExactly("expired at 3");
    at(50);
    assertThat(told()).containsExactly("expired at 3", "expired at 50");
  }

  @ParameterizedTest
  @CsvSource({"3600000, 200", "200, 3600000"})
  void aRescheduledDeadlineFiresOnceAtTheNewTime(long fromMillis, long toMillis) {
    wheel.create(NewDeadline.of("k").timeout(ofMillis(fromMillis)));
    deadline().reschedule(ofMillis(toMillis));
    clock.advance(ofMillis(toMillis));
    assertThat(pushed).extracting(Event::time).containsExactly(START.plusMillis(toMillis));
    assertThat(outcome()).hasSize(1);
  }

  @Test
  void aClockThatStepsBackAndIsPutRightDelaysNothing() {
    wheel.create(timeout(30));
    clock.set(START.minus(ofDays(1)));
    clock.advance(ofMinutes(1));
    assertThat(pushed).isEmpty();
    clock.set(second(60));
    // Nothing tells the engine of the correction: it must notice by itself.
    Await.until("the deadline has fired", () -> !pushed.isEmpty());
    assertThat(told()).containsExactly("expired at 30");
  }

  @Test
  void aDeadlinesOwnTimeNeverRunsBackwards() {
    at(100);
    wheel.create(timeout(30));
    clock.set(START);
    assertThat(deadline().complete().closedAt()).contains(second(100));
  }

  @Test
  void aDeadlineMadeWhileTheClockIsBehindFiresToo() {
    at(100);
    clock.set(START);
    wheel.create(timeout(30));
    at(29);
    assertThat(pushed).isEmpty();
    at(30);
    assertThat(told()).containsExactly("expired at 30");
  }

  @Test
  void aReadCatchesTheDeadlineUp() {
    wheel.create(timeout(10));
    clock.set(second(10));
    assertThat(deadline().get().state()).isEqualTo(DeadlineState.EXPIRED);
  }
}

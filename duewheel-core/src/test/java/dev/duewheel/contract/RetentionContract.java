package dev.duewheel.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.DeadlineQuery;
import dev.duewheel.NewDeadline;
import dev.duewheel.PageRequest;
import org.junit.jupiter.api.Test;

/** When a closed deadline is purged. */
abstract class RetentionContract extends Story {
  private static final long MONTH = ofDays(30).toSeconds();

  @Test
  void afterThirtyDaysTheKeyIsFreeAndItsSequenceStillRises() {
    wheel.create(withAandB());
    deadline().extend(ofSeconds(2), "once");
    assertThat(at(20 + MONTH).find()).isPresent();
    assertThat(at(20 + MONTH + 61).find()).isEmpty();

    assertThat(wheel.create(timeout(1)).version()).isEqualTo(1);
    assertThat(deadline().subtasks(PageRequest.FIRST).items()).isEmpty();
    assertThat(deadline().extend(ofSeconds(2), "once").version()).isEqualTo(2);
    assertThat(outcome()).hasSize(2);
    assertThat(pushed.get(1).sequence()).isGreaterThan(pushed.get(0).sequence());
  }

  @Test
  void itCountsFromTheLastEscalation() {
    wheel.create(timeout(0).escalations(ofSeconds(MONTH * 2)));
    assertThat(at(MONTH * 3).find()).isPresent();
    assertThat(at(MONTH * 3 + 61).find()).isEmpty();
  }

  @Test
  void itCountsFromTheLastDelivery() {
    wheel.targets().stop("recorder");
    wheel.create(timeout(0));
    assertThat(at(MONTH * 2).find()).isPresent();
    downUntil(MONTH * 2 + 5_000);
    assertThat(told()).containsExactly("expired at 0");
    assertThat(at(MONTH * 3 + 5_000).find()).isPresent();
    assertThat(at(MONTH * 3 + 5_061).find()).isEmpty();
  }

  @Test
  void aClockThatStepsBackDoesNotShortenIt() {
    wheel.create(withAandB());
    at(1_000).finishSubtask("a");
    clock.set(clock.instant().minusSeconds(500));
    deadline().finishSubtask("b");
    assertThat(at(1_000 + MONTH - 1).find()).isPresent();
    assertThat(at(1_000 + MONTH + 61).find()).isEmpty();
  }

  @Test
  void anOpenOrPausedDeadlineIsNeverPurged() {
    wheel.create(timeout(10));
    deadline().pause();
    wheel.create(NewDeadline.of("long").timeout(ofDays(400)));
    at(MONTH * 12);
    assertThat(wheel.list(DeadlineQuery.all()).items()).hasSize(2);
  }
}

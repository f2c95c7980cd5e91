package dev.duewheel.contract;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.ConflictException;
import org.junit.jupiter.api.Test;

/** Warnings before expiry, and escalations after. */
abstract class ReminderContract extends Story {
  @Test
  void remindersCountBackFromExpiryWithAllowancesIncluded() {
    wheel.create(withAandB().reminders(ofSeconds(2), ofSeconds(12)));
    at(100);
    assertThat(told()).containsExactly("reminder at 6", "reminder at 16", "expired at 18");
    assertThat(pushed.get(0).offset()).contains(ofSeconds(12));
  }

  @Test
  void aReminderFiresAgainOnlyIfTheTimeLeftHasRisenAboveIt() {
    wheel.create(timeout(10).reminders(ofSeconds(5)));
    at(7).extend(ofSeconds(1));
    at(8).extend(ofSeconds(9));
    at(100);
    assertThat(told()).containsExactly("reminder at 5", "reminder at 15", "expired at 20");
  }

  @Test
  void aReminderFiresWithTheCommandThatCutsTheTimeLeft() {
    wheel.create(withAandB().reminders(ofSeconds(10)));
    at(4).finishSubtask("a");
    assertThat(told()).containsExactly("reminder at 4");
  }

  @Test
  void anOffsetAlreadyPassedAtCreationDoesNotFire() {
    wheel.create(
        timeout(10).startedAt(second(-6)).reminders(ofSeconds(20), ofSeconds(5), ofSeconds(1)));
    at(100);
    assertThat(told()).containsExactly("reminder at 3", "expired at 4");
  }

  @Test
  void noneFiresWhilePaused() {
    wheel.create(timeout(10).reminders(ofSeconds(5)));
    at(2).pause();
    at(52).resume();
    at(100);
    assertThat(told()).containsExactly("reminder at 55", "expired at 60");
  }

  @Test
  void noneFiresOnceAllSubtasksAreFinished() {
    wheel.create(timeout(10).subtask("a").reminders(ofSeconds(5)));
    at(1).finishSubtask("a");
    at(100);
    assertThat(told()).containsExactly("completed at 10");
  }

  @Test
  void escalationsFollowExpiryUntilItIsAcknowledged() {
    wheel.create(timeout(10).escalations(ofSeconds(5), ofSeconds(10), ofSeconds(20)));
    assertThatThrownBy(deadline()::acknowledge).isInstanceOf(ConflictException.class);
    downUntil(25);
    assertThat(deadline().acknowledge().acknowledged()).isTrue();
    at(100);
    assertThat(told()).containsExactly("expired at 10", "escalated at 15", "escalated at 20");
  }

  @Test
  void finishingTheWorkLateStopsThemToo() {
    wheel.create(timeout(10).subtask("a").escalations(ofSeconds(5), ofSeconds(10)));
    at(16).finishSubtask("a");
    at(100);
    assertThat(told()).containsExactly("expired at 10", "escalated at 15");
  }
}

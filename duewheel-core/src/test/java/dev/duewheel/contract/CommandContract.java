package dev.duewheel.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.duewheel.Command;
import dev.duewheel.ConflictException;
import dev.duewheel.Deadline;
import dev.duewheel.DeadlineQuery;
import dev.duewheel.DeadlineState;
import dev.duewheel.Event;
import dev.duewheel.NewDeadline;
import dev.duewheel.PageRequest;
import dev.duewheel.Result;
import dev.duewheel.StaleVersionException;
import dev.duewheel.Subtask;
import dev.duewheel.UnavailableException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Repeats, conflicts, versions and limits. */
abstract class CommandContract extends Story {
  @Test
  void theSameCreateAgainReturnsTheDeadlineAndAnotherIsAConflict() {
    assertThat(wheel.execute(Command.create(withAandB())).created()).isTrue();
    at(30);
    Result repeat = wheel.execute(Command.create(withAandB()));
    assertThat(repeat.created()).isFalse();
    assertThat(repeat.deadline().state()).isEqualTo(DeadlineState.EXPIRED);
    assertThatThrownBy(() -> wheel.create(withAandB().payload("1")))
        .isInstanceOf(ConflictException.class);
  }

  @Test
  void anEventKeepsAnAllowanceApartFromTheTimeThatWasGranted() {
    wheel.create(timeout(10));
    deadline().addSubtask("a", ofSeconds(5));
    deadline().extend(ofSeconds(2));
    assertThat(deadline().history(PageRequest.FIRST).items())
        .extracting(event -> event.allowance().orElse(null), event -> event.by().orElse(null))
        .containsExactly(tuple(null, null), tuple(ofSeconds(5), null), tuple(null, ofSeconds(2)));
  }

  @Test
  void aReplacedGenerationNeverFiresAndItsVersionNeverMatches() {
    Deadline old = wheel.create(timeout(1).subtask("a"));
    Deadline fresh = wheel.create(timeout(50).replace(true));
    assertThat(fresh.generation()).isEqualTo(2);
    assertThat(fresh.version()).isGreaterThan(old.version());
    assertThat(deadline().subtasks(PageRequest.FIRST).items()).isEmpty();
    assertThatThrownBy(deadline().ifVersion(old.version())::cancel)
        .isInstanceOf(StaleVersionException.class);
    at(100);
    assertThat(told()).containsExactly("expired at 50");
  }

  @Test
  void aReplacedDeadlineIsCaughtUpAndKeepsItsEvents() {
    wheel.create(timeout(10).payload("\"old\""));
    wheel.targets().stop("recorder");
    clock.set(second(20));
    wheel.create(timeout(10).payload("\"new\"").replace(true));
    downUntil(30);
    assertThat(pushed).extracting(Event::payload).containsExactly("\"old\"", "\"new\"");
    assertThat(pushed.get(1).sequence()).isGreaterThan(pushed.get(0).sequence());
  }

  @Test
  void repeatsChangeNothing() {
    wheel.create(withAandB());
    long version = deadline().finishSubtask("a").version();
    assertThat(deadline().finishSubtask("a").version()).isEqualTo(version);
    assertThat(deadline().addSubtask("b", ofSeconds(3)).version()).isEqualTo(version);
    assertThat(deadline().resume().version()).isEqualTo(version);
    assertThat(deadline().cancel().version()).isEqualTo(version + 1);
    assertThat(deadline().cancel().version()).isEqualTo(version + 1);
    assertThat(deadline().addSubtask("b", ofSeconds(3)).version()).isEqualTo(version + 1);
  }

  @Test
  void aClosedDeadlineRefusesChanges() {
    wheel.create(withAandB());
    Deadline cancelled = deadline().cancel();
    List<Result> results =
        wheel.executeAll(
            List.of(
                Command.complete("k"),
                Command.addSubtask("k", "c", ofSeconds(1)),
                Command.addSubtask("k", "a", ofSeconds(1)),
                Command.reopenSubtask("k", "a"),
                Command.removeSubtask("k", "a"),
                Command.extend("k", ofSeconds(1)),
                Command.reschedule("k", ofSeconds(1)),
                Command.pause("k"),
                Command.resume("k")));
    assertThat(results)
        .allSatisfy(
            result -> assertThat(result.error()).containsInstanceOf(ConflictException.class));
    assertThat(deadline().get()).isEqualTo(cancelled);
  }

  @Test
  void anIdempotencyKeyMakesExtendAndReplaceSafeToRepeat() {
    wheel.create(timeout(10));
    deadline().extend(ofSeconds(5), "once");
    restart();
    assertThat(deadline().extend(ofSeconds(5), "once").dueAt()).isEqualTo(second(15));
    assertThatThrownBy(() -> deadline().extend(ofSeconds(6), "once"))
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("different command");
    Command replace = Command.create(timeout(20).replace(true)).idempotencyKey("swap");
    wheel.executeAll(List.of(replace, replace));
    assertThat(wheel.execute(replace).deadline().generation()).isEqualTo(2);
  }

  @Test
  void oneBadCommandInABatchFailsAlone() {
    List<Result> results =
        wheel
            .executeAllAsync(
                List.of(
                    Command.create(timeout(10)),
                    Command.cancel("missing"),
                    Command.finishSubtask("k", "missing"),
                    Command.extend("k", ofDays(2_930_000)),
                    Command.addSubtask("k", "a", ofSeconds(5))))
            .join();
    assertThat(results)
        .extracting(result -> result.error().map(Throwable::getMessage).orElse("ok"))
        .containsExactly(
            "ok",
            "there is no deadline \"missing\"",
            "there is no subtask \"missing\"",
            "by: it would move the deadline past the year 9999",
            "ok");
    assertThat(deadline().get().expiresAt()).isEqualTo(second(15));
  }

  @Test
  void aCallbackMayCallTheEngine() {
    Deadline cancelled =
        wheel.createAsync(timeout(10)).thenApply(created -> deadline().cancel()).join();
    assertThat(cancelled.state()).isEqualTo(DeadlineState.CANCELLED);
    assertThatThrownBy(() -> wheel.executeAsync(Command.complete("k")).join())
        .hasCauseInstanceOf(ConflictException.class);
  }

  @Test
  void aPayloadComesBackAsItWasGiven() {
    String payload = "{\"n\": 12345678901234567890, \"d\": 0.10, \"s\": \"\\u0000订单😀\"}";
    wheel.create(timeout(10).payload(payload));
    wheel.targets().stop("recorder");
    at(10);
    restart();
    settle();
    assertThat(deadline().get().payload()).isEqualTo(payload);
    assertThat(pushed.get(0).toJson()).contains("\"payload\":" + payload);
  }

  @Test
  void theLargestPayloadsAreReadAFewAtATime() {
    String payload = '"' + "x".repeat(256 * 1024 - 2) + '"';
    createAll(40, i -> NewDeadline.of("k" + i).timeout(ofSeconds(10)).payload(payload));
    assertThat(wheel.list(DeadlineQuery.all()).items()).hasSizeLessThan(40);
    assertThat(all(100, page -> wheel.list(DeadlineQuery.all().page(page)))).hasSize(40);
    wheel.targets().stop("recorder");
    at(10);
    restart();
    settle();
    assertThat(pushed).hasSize(40).allMatch(event -> event.payload().equals(payload));
  }

  @Test
  void aLongHistoryIsListedWholeAndInOrder() {
    wheel.create(timeout(1000));
    wheel.executeAll(
        IntStream.range(0, 120)
            .mapToObj(i -> Command.addSubtask("k", "s" + i, ofSeconds(1)))
            .toList());
    deadline().reschedule(ofSeconds(5));
    deadline().cancel();
    List<Event> history = all(7, deadline()::history);
    assertThat(history).hasSize(122).isSortedAccordingTo(Comparator.comparingLong(Event::sequence));
    assertThat(history.get(50).deadline().orElseThrow().subtaskCount()).isEqualTo(50);
    assertThat(all(7, deadline()::subtasks)).extracting(Subtask::key).hasSize(120).isSorted();
  }

  @Test
  void closingFinishesCommandsThatNeedSeveralTransactions() {
    String payload = '"' + "x".repeat(200_000) + '"';
    createAll(45, i -> NewDeadline.of("k" + i).timeout(ofSeconds(10)).payload(payload));
    CompletableFuture<List<Result>> cancelled =
        wheel.executeAllAsync(
            IntStream.range(0, 45).mapToObj(i -> Command.cancel("k" + i)).toList());
    stop();
    assertThat(cancelled.join()).allMatch(result -> result.error().isEmpty());
  }

  @Test
  void aClosedEngineRefusesCommands() {
    stop();
    assertThatThrownBy(() -> wheel.create(timeout(1)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("closed");
    assertThat(wheel.createAsync(timeout(1))).isCompletedExceptionally();
  }
}

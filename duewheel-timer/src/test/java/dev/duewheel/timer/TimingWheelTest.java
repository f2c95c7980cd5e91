package dev.duewheel.timer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.duewheel.timer.TimingWheel.Handle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimingWheelTest {
  private final TimingWheel<Integer> wheel = new TimingWheel<>(0, 1);

  @ParameterizedTest
  @ValueSource(longs = {0, -1, Long.MAX_VALUE - 5, Long.MIN_VALUE, Long.MIN_VALUE + 5})
  void aClockBehavesTheSameWhereverItStarts(long start) {
    var wheel = new TimingWheel<Integer>(start, 10);
    wheel.schedule(1, start + 11);
    wheel.schedule(2, wheel.deadlineAfter(start + 3, Long.MAX_VALUE));
    wheel.schedule(3, start - 100);

    assertThat(due(wheel, start + 19)).containsExactly(3);
    assertThat(wheel.timeUntilNextPoll(start + 19)).isEqualTo(1);
    assertThat(due(wheel, start + 20)).containsExactly(1);
    assertThat(due(wheel, start + Long.MAX_VALUE - 1)).isEmpty();
    assertThat(wheel.size()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(longs = {200, 10_000, 600_000, 40_000_000})
  void anItemCancelledBeforeOrAfterAnyCascadeIsNotHandedOver(long deadline) {
    for (int polls = 0; ; polls++) {
      var wheel = new TimingWheel<Integer>(0, 1);
      Handle<Integer> handle = wheel.schedule(1, deadline);
      wheel.schedule(2, deadline);
      long now = 0;
      for (int i = 0; i < polls; i++) {
        now += wheel.timeUntilNextPoll(now);
        assertThat(due(wheel, Math.min(now, deadline - 1))).isEmpty();
      }
      assertThat(wheel.cancel(handle)).isTrue();
      assertThat(due(wheel, deadline)).containsExactly(2);
      if (now == deadline) {
        assertThat(polls).as("one poll a level").isBetween(2, 5);
        return;
      }
    }
  }

  @Test
  void itemsWithOneDeadlineKeepTheirOrderThroughCascadesAndTakeLinearWork() {
    int polls = 0;
    for (int i = 0; i < 100_000; i++) {
      wheel.schedule(i, 1_000_000);
      if (i % 5000 == 0) {
        wheel.poll(900_000 + i, 1, item -> {});
      }
    }
    List<Integer> due = new ArrayList<>();
    for (; wheel.size() > 0; polls++) {
      wheel.poll(1_000_000, 1000, due::add);
    }
    assertThat(due).isEqualTo(IntStream.range(0, 100_000).boxed().toList());
    assertThat(polls).isLessThan(200);
  }

  @Test
  void theSurvivorsOfManyCancelsKeepTheirOrder() {
    List<Handle<Integer>> handles =
        new ArrayList<>(
            IntStream.range(0, 20_000).mapToObj(i -> wheel.schedule(i, 9_000)).toList());
    Collections.shuffle(handles, new Random(1));
    handles.subList(500, handles.size()).forEach(wheel::cancel);

    assertThat(due(wheel, 9_000))
        .isEqualTo(handles.subList(0, 500).stream().map(Handle::item).sorted().toList());
  }

  @Test
  void aFullSlotCascadesInStepsWhileOtherItemsAreHandedOver() {
    for (int i = 0; i < 100_000; i++) {
      wheel.schedule(0, 20_000);
    }
    long now = wheel.timeUntilNextPoll(0);
    assertThat(wheel.poll(now, 1, item -> {})).isZero();
    assertThat(wheel.timeUntilNextPoll(now)).as("more to cascade").isZero();

    wheel.schedule(1, now + 1);
    List<Integer> due = new ArrayList<>();
    wheel.poll(now + 1, 1, due::add);
    assertThat(due).containsExactly(1);
  }

  @Test
  void anItemCancelledOrMovedByOneInTheSameSlotObeys() {
    wheel.schedule(1, 5);
    Handle<Integer> cancelled = wheel.schedule(2, 5);
    Handle<Integer> moved = wheel.schedule(3, 5);

    assertThat(
            wheel.poll(
                5,
                10,
                item -> {
                  wheel.cancel(cancelled);
                  wheel.reschedule(moved, 6);
                }))
        .isEqualTo(1);
    assertThat(due(wheel, 6)).containsExactly(3);
    assertThat(wheel.reschedule(moved, 7)).isFalse();
    assertThat(wheel.cancel(cancelled)).isFalse();
  }

  @Test
  void aClockThatStepsBackMakesNothingEarlyOrLate() {
    wheel.schedule(1, 100_001);
    assertThat(due(wheel, 100_000)).isEmpty();
    wheel.schedule(2, 60);

    assertThat(due(wheel, 59)).isEmpty();
    assertThat(wheel.timeUntilNextPoll(59)).isEqualTo(1);
    assertThat(due(wheel, 60)).containsExactly(2);
    assertThat(due(wheel, 100_001)).containsExactly(1);
  }

  @Test
  void aConsumerThatThrowsLosesNoOtherItem() {
    wheel.schedule(1, 5);
    wheel.schedule(2, 5);
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                wheel.poll(
                    5,
                    10,
                    item -> {
                      throw new IllegalStateException();
                    }));
    assertThat(due(wheel, 5)).containsExactly(2);
  }

  @Test
  void clearCancelsEverything() {
    List<Handle<Integer>> handles = List.of(wheel.schedule(1, -5), wheel.schedule(2, 1L << 40));
    wheel.clear();
    assertThat(handles).noneMatch(Handle::isPending);
    assertThat(wheel.timeUntilNextPoll(0)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void badArgumentsAreNamed() {
    Handle<Integer> foreign = new TimingWheel<Integer>(0, 1).schedule(1, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> wheel.cancel(foreign))
        .withMessageContaining("another wheel");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new TimingWheel<>(0, 0))
        .withMessage("resolution must be at least 1, but is 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> wheel.poll(0, 0, item -> {}))
        .withMessage("budget must be at least 1, but is 0");
  }

  private static List<Integer> due(TimingWheel<Integer> wheel, long now) {
    List<Integer> due = new ArrayList<>();
    wheel.poll(now, Integer.MAX_VALUE, due::add);
    return due;
  }
}

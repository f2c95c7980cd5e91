package dev.duewheel.timer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** What the options add to the contract. */
class WheelScheduledExecutorTest {
  private final ManualClock clock = new ManualClock(0);

  @Test
  void shutdownNowTakesBackWhatTheExecutorHasNotStarted() {
    List<Runnable> queue = new ArrayList<>();
    var executor = executor(ManualClock.OPTIONS.withExecutor(queue::add));
    Future<String> future = executor.submit(() -> "ran");
    clock.advance(executor.driver(), 1);

    assertThat(executor.shutdownNow()).containsExactly((Runnable) future);
    assertThat(executor.isTerminated()).isTrue();
    queue.get(0).run();
    assertThat(future).isNotDone();
  }

  @Test
  void aRefusalByTheExecutorFailsTheFuture() {
    var refusal = new RejectedExecutionException("busy");
    var executor =
        executor(
            ManualClock.OPTIONS.withExecutor(
                task -> {
                  throw refusal;
                }));
    Future<?> future = executor.scheduleAtFixedRate(() -> {}, 1, 1, MILLISECONDS);
    clock.advance(executor.driver(), 5);

    assertThatThrownBy(future::get).hasCause(refusal);
    assertThat(executor.driver().pending()).isZero();
  }

  @Test
  void aTaskOverTheBoundIsRefusedAndDoesNotHoldOffTermination() {
    var executor = executor(ManualClock.OPTIONS.withMaxPending(1));
    Future<?> first = executor.schedule(() -> {}, 5, MILLISECONDS);
    assertThatThrownBy(() -> executor.execute(() -> {})).hasMessageContaining("maximum of 1");

    executor.shutdown();
    assertThat(executor.isTerminated()).isFalse();
    first.cancel(false);
    assertThat(executor.isTerminated()).isTrue();
  }

  private WheelScheduledExecutor executor(TimerOptions options) {
    return new WheelScheduledExecutor(options, null, clock);
  }
}

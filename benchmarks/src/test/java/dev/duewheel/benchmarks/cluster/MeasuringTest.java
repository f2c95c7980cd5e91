package dev.duewheel.benchmarks.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasuringTest {
  @Test
  void firingEarlyCountsAsMuchAsFiringLate() {
    double[] millis = IntStream.rangeClosed(1, 200).mapToDouble(i -> i > 190 ? -i : i).toArray();

    assertThat(Workloads.Lateness.of(millis)).isEqualTo(new Workloads.Lateness(100, 198, 200, 5));
  }

  @Test
  void aMissingFiringFailsTheRound() {
    Firings firings = new Firings(List.of("a", "b"));
    firings.accept("a");
    firings.accept("a");

    assertThatIllegalStateException()
        .isThrownBy(() -> firings.awaitAll(Duration.ZERO))
        .withMessageStartingWith("1 keys did not fire");
  }

  @Test
  void aRepeatedFiringFailsTheRound() {
    Firings firings = new Firings(List.of("a"));
    firings.accept("a");
    assertThat(firings.times()).hasSize(1).doesNotContainNull();

    firings.accept("a");
    assertThatIllegalStateException().isThrownBy(firings::times).withMessageContaining("repeats");
  }

  @Test
  void aFigureIsTheMedianOfItsRoundsWithTheirRange() {
    Results results = new Results();
    List.of(30.0, 10.0, 14.0).forEach(rate -> results.add(Entrant.QUARTZ, "fire", rate));

    assertThat(results.besidePeers().toString()).contains("Quartz", "14.0 (10.0–30.0)");
  }
}

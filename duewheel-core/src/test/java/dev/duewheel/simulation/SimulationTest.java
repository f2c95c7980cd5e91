package dev.duewheel.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A few seeds of the simulation. {@code bin/simulate} runs any number. */
class SimulationTest {
  @Test
  void thePromisesHoldThroughEveryKindOfFault() throws SQLException {
    Set<String> seen = new TreeSet<>();
    for (long seed : List.of(1, 2, 3, 4, 5)) {
      seen.addAll(Simulation.run(Backend.Kind.SQLITE, seed).counts().keySet());
    }

    assertThat(Fault.values())
        .allMatch(fault -> seen.stream().anyMatch(what -> what.startsWith(fault.name())));
    assertThat(Moment.values()).allMatch(moment -> seen.contains(Fault.CRASH + " at " + moment));
  }

  @ParameterizedTest
  @EnumSource
  void aSeedReplaysExactly(Backend.Kind store) throws SQLException {
    Trace first = Simulation.run(store, 2);
    Trace second = Simulation.run(store, 2);

    assertThat(first.counts().get(Trace.OPERATIONS)).isPositive();
    assertThat(second.counts()).isEqualTo(first.counts());
    assertThat(second.digest()).isEqualTo(first.digest());
  }
}

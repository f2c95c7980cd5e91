package dev.duewheel.simulation;

import static dev.duewheel.simulation.Backend.Kind.SQLITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A few quick seeds of the simulation, picked by their set-up. {@code bin/simulate} runs any. */
class SimulationTest {
  @Test
  void aNodeMayCrashAtEveryStep() throws SQLException {
    runUntilSeen(
        setup -> setup.isShared() && setup.faults().equals(List.of(Fault.CRASH)),
        Stream.of(Moment.values()).map(moment -> Fault.CRASH + " at " + moment));
  }

  @Test
  void aClusterBearsEveryKindOfFaultAtOnce() throws SQLException {
    runUntilSeen(SimulationTest::hasEveryFault, Stream.of(Fault.values()).map(Fault::name));
  }

  @Test
  void soDoesANodeAlone() throws SQLException {
    List<Fault> faults = Stream.of(Fault.values()).filter(fault -> !fault.needsServer()).toList();
    runUntilSeen(
        setup -> !setup.isShared() && setup.faults().equals(faults),
        faults.stream().map(Fault::name));
  }

  @Test
  void withNoFaultEachEventComesOnceAndOnTime() throws SQLException {
    runUntilSeen(setup -> setup.isShared() && setup.isCalm(), Stream.of("events delivered"));
  }

  @ParameterizedTest
  @EnumSource
  void aSeedReplaysExactly(Backend.Kind store) throws SQLException {
    long seed = seeds(store, SimulationTest::hasEveryFault).get(0);

    Trace first = Simulation.run(store, seed);
    Trace second = Simulation.run(store, seed);

    assertThat(first.counts().get(Trace.OPERATIONS)).isPositive();
    assertThat(second.counts()).isEqualTo(first.counts());
    assertThat(second.digest()).isEqualTo(first.digest());
  }

  /** A run fails by itself if a promise is broken. This makes sure that the runs were not idle. */
  private static void runUntilSeen(Predicate<Setup> wanted, Stream<String> happenings)
      throws SQLException {
    List<String> unseen = new ArrayList<>(happenings.toList());
    for (long seed : seeds(SQLITE, wanted)) {
      if (!unseen.isEmpty()) {
        Simulation.run(SQLITE, seed)
            .counts()
            .keySet()
            .forEach(seen -> unseen.removeIf(seen::startsWith));
      }
    }
    assertThat(unseen).isEmpty();
  }

  private static boolean hasEveryFault(Setup setup) {
    return setup.faults().equals(List.of(Fault.values()));
  }

  private static List<Long> seeds(Backend.Kind store, Predicate<Setup> wanted) {
    return Stream.iterate(1L, seed -> seed + 1)
        .filter(seed -> wanted.and(Setup::isQuick).test(World.of(seed, store).setup()))
        .limit(8)
        .toList();
  }
}

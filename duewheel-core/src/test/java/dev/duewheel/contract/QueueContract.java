package dev.duewheel.contract;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.duewheel.Delivery;
import dev.duewheel.DeliveryState;
import dev.duewheel.InvalidInputException;
import dev.duewheel.NotFoundException;
import dev.duewheel.Route;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Consumers that pull. */
abstract class QueueContract extends Story {
  @BeforeEach
  void useAQueue() {
    useOnly(Route.toQueue("q").retryFor(ofMinutes(5)));
  }

  private List<Delivery> lease() {
    return wheel.queue("q").lease(10, ofSeconds(30), Duration.ZERO).join();
  }

  private static List<String> describe(List<Delivery> leased) {
    return leased.stream().map(delivery -> describe(delivery.event())).toList();
  }

  @Test
  void theNextEventOfAKeyComesOnlyAfterTheAcknowledgement() {
    wheel.create(timeout(10).reminders(ofSeconds(5)));
    at(10);
    List<Delivery> first = lease();
    assertThat(describe(first)).containsExactly("reminder at 5");
    assertThat(lease()).isEmpty();
    List<String> ids = List.of(first.get(0).id());
    assertThat(wheel.queue("q").acknowledge(ids)).isEqualTo(1);
    assertThat(wheel.queue("q").acknowledge(ids)).isZero();
    assertThat(describe(lease())).containsExactly("expired at 10");
  }

  @Test
  void anUnacknowledgedLeaseComesBackAndInTheEndIsParked() {
    wheel.create(timeout(0));
    String id = lease().get(0).event().id();
    downUntil(29);
    assertThat(lease()).isEmpty();
    at(30);
    assertThat(lease())
        .extracting(delivery -> delivery.event().id(), Delivery::attempts)
        .containsExactly(tuple(id, 2));
    at(330);
    assertThat(lease()).isEmpty();
    assertThat(wheel.monitor().countDeliveries(DeliveryState.PARKED, 10)).isEqualTo(1);
  }

  @Test
  void aLongPollEndsWhenAnEventComes() {
    CompletableFuture<List<Delivery>> waiting =
        wheel.queue("q").lease(10, ofSeconds(30), ofMinutes(1));
    wheel.create(timeout(10));
    at(9);
    assertThat(waiting).isNotDone();
    at(10);
    assertThat(describe(waiting.join())).containsExactly("expired at 10");
  }

  @Test
  void badRequestsAreRefusedByName() {
    assertThatThrownBy(() -> wheel.queue("other").lease(1, ofSeconds(1), Duration.ZERO).join())
        .hasCauseInstanceOf(NotFoundException.class);
    assertThatThrownBy(() -> wheel.queue("q").acknowledge(List.of("nonsense")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("ids: ");
  }
}

package dev.duewheel.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.server.fixture.Answer;
import dev.duewheel.server.fixture.Client;
import dev.duewheel.server.fixture.Contract;
import dev.duewheel.server.fixture.Receiver;
import dev.duewheel.server.fixture.TestServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeliveryRoutesTest {
  private static final String LEASE = "/v1/queues/work/lease";

  @AutoClose private final Receiver receiver = new Receiver();

  @AutoClose
  private final TestServer server =
      new TestServer(
          Map.of(),
          """
          routes:
            - name: hook
              topics: default
              retry-for: 1m
              webhook: {url: "%s", secrets: %s}
            - name: work
              topics: [pulled]
              types: [deadline.expired, deadline.cancelled]
              queue:
          """
              .formatted(receiver.url(), Receiver.SECRET));

  private final Client api = server.api;

  @Test
  void parkedDeliveriesAreSentAgainOrDiscardedSinglyOrAllAtOnce() {
    receiver.answer(event -> 500);
    List.of("a", "b", "c").forEach(key -> api.create(key, "'timeout': '1s'"));
    server.advance("2s");
    assertThat(api.get("/v1/deadlines/a/deliveries").each("/state")).containsExactly("failing");
    server.advance("5m");
    Answer parked = api.get("/v1/deliveries?state=parked");
    assertThat(parked.each("/lastError")).hasSize(3).allMatch(error -> error.contains("500"));
    receiver.answer(event -> 200);

    api.post("/v1/deliveries/" + parked.at("/items/0/id") + "/discard").is(204);
    api.post("/v1/deliveries/" + parked.at("/items/0/id") + "/retry").isProblem(404, "delivery");
    api.post("/v1/deliveries/" + parked.at("/items/1/id") + "/retry").is(204);
    assertThat(api.post("/v1/deliveries/parked/retry").at("/count")).isEqualTo("1");
    server.advance("1s");

    assertThat(receiver.subjects())
        .containsExactlyInAnyOrderElementsOf(parked.each("/event/subject").subList(1, 3));
    receiver.events().forEach(Contract::checkEvent);
    receiver.answer(event -> 500);
    api.create("d", "'timeout': '1s'");
    server.advance("5m");
    assertThat(api.post("/v1/deliveries/parked/discard").at("/count")).isEqualTo("1");
    assertThat(api.get("/v1/deliveries").each("/id")).isEmpty();
  }

  @Test
  void aLeaseThatIsNotAcknowledgedComesBack() {
    api.create("a", "'timeout': '1s', 'topic': 'pulled'");
    server.advance("1s");
    String id = api.post(LEASE, "{'leaseFor': '10s', 'max': 5}").at("/items/0/id");
    assertThat(api.post(LEASE, "{'waitFor': '0s'}").each("/id")).isEmpty();

    server.advance("11s");

    assertThat(api.post(LEASE).each("/id")).containsExactly(id);
    String ids = "{'ids': ['" + id + "']}";
    assertThat(api.post("/v1/queues/work/acknowledge", ids).at("/count")).isEqualTo("1");
    assertThat(api.post("/v1/queues/work/acknowledge", ids).at("/count")).isEqualTo("0");
    assertThat(receiver.events()).isEmpty();
    api.post("/v1/queues/hook/lease").isProblem(404, "queue");
    api.post(LEASE, "{'waitFor': '2m'}").isProblem(400, "waitFor");
  }

  @Test
  void aLongPollReturnsWhenAnEventComes() {
    CompletableFuture<Answer> poll =
        CompletableFuture.supplyAsync(() -> api.post(LEASE, "{'waitFor': '1m'}"));
    api.create("a", "'timeout': '1h', 'topic': 'pulled'");
    assertThat(poll).isNotDone();

    api.post("/v1/deadlines/a/cancel");

    assertThat(poll.join().each("/event/type")).containsExactly("deadline.cancelled");
  }

  @Test
  void onlyATargetThatIsNoLongerConfiguredCanBeRemoved() {
    api.delete("/v1/targets/hook").is(409);
    server.server.wheel().targets().stop("hook");
    assertThat(api.get("/v1/targets").each("/name")).containsExactly("hook", "work");

    api.delete("/v1/targets/hook").is(204);

    assertThat(api.get("/v1/targets").each("/name")).containsExactly("work");
    api.delete("/v1/targets/hook").is(404);
  }
}

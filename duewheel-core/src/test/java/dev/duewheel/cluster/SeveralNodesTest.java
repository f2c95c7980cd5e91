package dev.duewheel.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.DeadlineState;
import dev.duewheel.Delivery;
import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.Misfire;
import dev.duewheel.NewDeadline;
import dev.duewheel.NewSchedule;
import dev.duewheel.Route;
import dev.duewheel.testsupport.Await;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeveralNodesTest extends OnEveryServer {
  @Test
  void anyNodeTakesAnyCommand() throws InterruptedException {
    Duewheel a = node();
    Duewheel b = node();
    Duewheel c = node();

    a.create(NewDeadline.of("k").timeout(HOUR).subtask("one").subtask("two"));
    b.deadline("k").finishSubtask("one");
    c.deadline("k").reschedule(SOON);

    assertThat(inbox.await("k").unfinished()).containsExactly("two");
    assertThat(a.deadline("k").get().state()).isEqualTo(DeadlineState.EXPIRED);
  }

  @Test
  void nodesJoinAndLeaveAndTheirDeadlinesStay() throws InterruptedException {
    Duewheel a = start(builder().nodeName("a").route(inbox.route()));
    Duewheel b = start(builder().nodeName("b").route(inbox.route()));
    Await.until("a sees b", () -> a.monitor().nodes().containsAll(List.of("a", "b")));

    b.executeAll(creates("k", 100, SOON));
    b.close();

    inbox.await(100);
    awaitSettled(a);
    assertThat(inbox.events()).extracting(Event::key).hasSize(100).doesNotHaveDuplicates();
    Await.until("a is alone", () -> a.monitor().nodes().equals(List.of("a")));
  }

  @Test
  void anEventGoesOnlyToANodeWithItsTarget() throws InterruptedException {
    Inbox mail = new Inbox();
    Duewheel bare = start(builder());
    start(builder().route(mail.route("mail").topics("mail")));
    node();

    // At once: a node that has just learnt of no target must not let the event go by.
    bare.create(NewDeadline.of("letter").topic("mail").timeout(Duration.ZERO));
    bare.executeAll(creates("k", 60, SOON));

    assertThat(inbox.await(61)).extracting(Event::key).doesNotHaveDuplicates();
    awaitSettled(bare);
    assertThat(mail.events()).extracting(Event::key).containsExactly("letter");
  }

  @Test
  void anEventWaitsWhileNoNodeHasItsTarget() throws InterruptedException {
    node().close();
    Duewheel bare = start(builder());
    bare.create(NewDeadline.of("k").timeout(SOON).escalations(Duration.ofMillis(1)));
    Await.until("both events wait", () -> bare.deliveries().ofDeadline("k").size() == 2);
    assertThat(bare.deliveries().ofDeadline("k")).allMatch(delivery -> delivery.attempts() == 0);

    node();

    assertThat(inbox.await(2))
        .extracting(Event::type)
        .containsExactly(EventType.DEADLINE_EXPIRED, EventType.DEADLINE_ESCALATED);
  }

  @Test
  void eventsOfOneKeyFromManyNodesArriveOnceAndInOrder() throws InterruptedException {
    List<Duewheel> nodes =
        Stream.generate(() -> start(builder().route(inbox.route().types(EventType.values()))))
            .limit(3)
            .toList();
    nodes.get(0).executeAll(creates("k", 10, HOUR));

    List<CompletableFuture<Boolean>> callers = new ArrayList<>();
    for (Duewheel node : nodes) {
      callers.add(
          inBackground(
              () -> {
                IntStream.range(0, 100).forEach(i -> node.deadline("k" + i % 10).extend(HOUR));
                return true;
              }));
    }
    callers.forEach(CompletableFuture::join);

    inbox.await(310);
    awaitSettled(nodes.get(0));
    for (int i = 0; i < 10; i++) {
      assertThat(inbox.of("k" + i))
          .extracting(Event::sequence)
          .hasSize(31)
          .isSorted()
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aQueueGivesEachEventToOneConsumerThroughAnyNode() {
    Duewheel a = start(builder().route(Route.toQueue("work")));
    Duewheel b = start(builder());
    Set<String> ids = ConcurrentHashMap.newKeySet();
    AtomicInteger leased = new AtomicInteger();
    a.executeAll(creates("k", 300, SOON));

    BiFunction<Duewheel, Duewheel, Boolean> consume =
        (from, to) -> {
          while (ids.size() < 300) {
            List<String> taken =
                from.queue("work").lease(7, HOUR, SOON).join().stream().map(Delivery::id).toList();
            leased.addAndGet(taken.size());
            ids.addAll(taken);
            assertThat(to.queue("work").acknowledge(taken)).isEqualTo(taken.size());
          }
          return true;
        };
    CompletableFuture.allOf(
            inBackground(() -> consume.apply(a, b)), inBackground(() -> consume.apply(b, a)))
        .join();

    assertThat(leased).hasValue(300);
    awaitSettled(a);
  }

  @Test
  void aLeaseThatRunsOutComesBackThroughAnotherNode() {
    Duewheel a = start(builder().route(Route.toQueue("work")));
    Duewheel b = start(builder());
    a.create(NewDeadline.of("k").timeout(Duration.ZERO));
    Delivery first = a.queue("work").lease(1, SOON, Duration.ofMinutes(1)).join().get(0);
    a.close();

    Delivery again = b.queue("work").lease(1, HOUR, Duration.ofMinutes(1)).join().get(0);

    assertThat(again.event().id()).isEqualTo(first.event().id());
    assertThat(again.attempts()).isEqualTo(2);
  }

  @Test
  void aScheduleThatEveryNodeDeclaresFiresOnceAnOccurrence() throws InterruptedException {
    List<Duewheel> nodes = List.of(node(), node(), node());
    NewSchedule tick = NewSchedule.of("tick").every(Duration.ofMillis(50)).misfire(Misfire.ALL);

    nodes.stream()
        .map(node -> inBackground(() -> node.schedules().put(tick)))
        .toList()
        .forEach(CompletableFuture::join);

    List<Event> fired = inbox.await(20);
    for (int i = 0; i < fired.size(); i++) {
      assertThat(fired.get(i).time()).isEqualTo(fired.get(0).time().plusMillis(50L * i));
    }
  }

  @Test
  void aWrongClockInTheBuilderIsIgnored() {
    Clock ahead = Clock.offset(Clock.systemUTC(), HOUR.multipliedBy(2));
    node().create(NewDeadline.of("k").timeout(HOUR));

    assertThat(start(builder().clock(ahead)).deadline("k").get().state())
        .isEqualTo(DeadlineState.OPEN);
  }
}

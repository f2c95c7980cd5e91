package dev.duewheel.cluster;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.NewSchedule;
import dev.duewheel.Route;
import dev.duewheel.testsupport.Await;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What must still hold while a node is in the middle of other work. */
class BusyNodeTest extends OnEveryServer {
  private final Tap tap = new Tap();

  private Duewheel tappedNode() {
    return start(builder().dataSource(tap.around(pool(config -> {}))));
  }

  @Test
  void aNodeThatAlwaysHasSomethingDueStillSweeps() throws Exception {
    Connection connection = closing(DriverManager.getConnection(url));
    connection.setAutoCommit(false);
    try (Duewheel gone = builder().start()) {
      gone.within(connection).create(NewDeadline.of("unarmed").timeout(ofMillis(1)));
    }
    AtomicInteger commits = new AtomicInteger();
    Duewheel busy = tappedNode();
    busy.targets().start(List.of(inbox.route().types(EventType.DEADLINE_EXPIRED)));
    busy.schedules().put(NewSchedule.of("always").every(ofMillis(1)));
    tap.after =
        sql -> {
          if (sql.equals(Tap.COMMIT)) {
            // Each commit outlasts the interval, so the schedule is due again at once.
            long from = System.nanoTime();
            while (System.nanoTime() - from < 2_000_000) {
              Thread.onSpinWait();
            }
            commits.incrementAndGet();
          }
        };
    Await.until("the node is at work", () -> commits.get() > 10);

    connection.commit();

    assertThat(inbox.await(1)).extracting(Event::key).containsExactly("unarmed");
  }

  @Test
  void aRouteThatStartsDuringACommitGetsEarlierEventsFirst() throws Exception {
    Duewheel node = tappedNode();
    List<Route> routes =
        List.of(inbox.route().types(EventType.DEADLINE_CREATED, EventType.DEADLINE_CANCELLED));
    node.targets().declare(routes);
    node.create(NewDeadline.of("k").timeout(HOUR));
    AtomicBoolean once = new AtomicBoolean();
    tap.after =
        sql -> {
          if (sql.matches("(?s)(UPDATE|INSERT INTO) duewheel_deadline.*")
              && !once.getAndSet(true)) {
            inBackground(() -> succeeds(() -> node.targets().start(routes))).join();
          }
        };

    node.deadline("k").cancel();

    assertThat(inbox.await(2))
        .extracting(Event::type)
        .containsExactly(EventType.DEADLINE_CREATED, EventType.DEADLINE_CANCELLED);
  }
}

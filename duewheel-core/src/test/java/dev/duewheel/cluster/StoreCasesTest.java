package dev.duewheel.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.zaxxer.hikari.HikariDataSource;
import dev.duewheel.Command;
import dev.duewheel.ConflictException;
import dev.duewheel.Deadline;
import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.PageRequest;
import dev.duewheel.Result;
import dev.duewheel.Route;
import dev.duewheel.UnavailableException;
import dev.duewheel.testsupport.Await;
import dev.duewheel.testsupport.Database;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Small inputs that have broken other schedulers on these databases. */
class StoreCasesTest extends OnEveryServer {
  private static final List<String> LOOKALIKES =
      List.of(
          "foo",
          "FOO",
          "foo ",
          "e",
          "é",
          "e\u0301",
          "😀",
          "😁",
          "😀".repeat(255),
          "a'\\\"{,}",
          "NULL");

  @Test
  void keysThatCollationsConfuseAreDistinct() throws InterruptedException {
    assertLookalikesAreDistinct(node());
  }

  /** Each driver also meets the other one's server, with statements prepared on the server. */
  @Test
  void soAreTheyThroughOtherDriverSettings() throws InterruptedException {
    url =
        switch (database) {
          case POSTGRESQL -> url + "&prepareThreshold=0";
          case MARIADB ->
              url.replace("jdbc:mariadb", "jdbc:mysql").replace("=disable", "=DISABLED")
                  + "&useServerPrepStmts=true&useAffectedRows=true";
          case MYSQL ->
              url.replace("jdbc:mysql", "jdbc:mariadb").replace("=DISABLED", "=disable")
                  + "&useServerPrepStmts=true&useAffectedRows=true";
        };
    assertLookalikesAreDistinct(node());
  }

  private void assertLookalikesAreDistinct(Duewheel node) throws InterruptedException {
    List<Command> creates = new ArrayList<>();
    for (String key : LOOKALIKES) {
      NewDeadline deadline = NewDeadline.of(key).topic(key).timeout(SOON);
      LOOKALIKES.forEach(deadline::subtask);
      creates.add(Command.create(deadline));
    }

    assertThat(node.executeAll(creates)).allMatch(Result::created);

    assertThat(inbox.await(LOOKALIKES.size()))
        .allSatisfy(event -> assertThat(event.unfinished()).hasSameElementsAs(LOOKALIKES))
        .allMatch(event -> event.topic().equals(event.key()))
        .extracting(Event::key)
        .containsExactlyInAnyOrderElementsOf(LOOKALIKES);
  }

  @Test
  void anInstantPast2038IsReadBackExactly() {
    Instant due = Instant.parse("2040-01-01T00:00:00.123Z");
    node().create(NewDeadline.of("k").dueAt(due));

    assertThat(node().deadline("k").get().dueAt()).isEqualTo(due);
  }

  @Test
  void theZonesOfTheJvmAndTheDatabaseBendNothing() {
    // A new MySQL knows no zones by name, so it gets London's offset at that instant.
    String london =
        database == Database.POSTGRESQL
            ? "SET TIME ZONE 'Europe/London'"
            : "SET time_zone = '+01:00'";
    Instant due = Instant.parse("2031-03-30T01:00:10Z");
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Asia/Shanghai")));
    try {
      Duewheel node =
          start(builder().dataSource(pool(config -> config.setConnectionInitSql(london))));

      Deadline created = node.create(NewDeadline.of("k").dueAt(due));

      assertThat(created.startedAt()).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
    } finally {
      TimeZone.setDefault(zone);
    }
    assertThat(node().deadline("k").get().dueAt()).isEqualTo(due);
  }

  @Test
  void aNodeThatStallsOverADueRowChangesNothingAfterwards() throws Exception {
    Tap tap = new Tap();
    Duewheel b =
        start(
            builder()
                .dataSource(tap.around(pool(config -> {})))
                .nodeTimeout(Duration.ofSeconds(1)));
    CountDownLatch stalled = new CountDownLatch(1);
    CountDownLatch goOn = new CountDownLatch(1);
    closing(goOn::countDown);
    AtomicBoolean created = new AtomicBoolean();
    tap.after =
        sql -> {
          if (sql.contains("INSERT INTO duewheel_deadline")) {
            created.set(true);
          } else if (created.get() && sql.matches("(?s).*duewheel_deadline.*FOR UPDATE.*")) {
            stalled.countDown();
            goOn.await();
          }
        };
    b.create(NewDeadline.of("k").timeout(SOON).subtask("a", HOUR));
    stalled.await();

    Duewheel a = start(builder().route(inbox.route().types(EventType.DEADLINE_EXTENDED)));
    Deadline rearmed = inbox.await("k").deadline().orElseThrow();
    goOn.countDown();
    Await.until("B works again", () -> succeeds(() -> b.deadline("k").resume()));

    assertThat(a.deadline("k").get().version()).isEqualTo(rearmed.version());
    assertThat(a.deadline("k").history(PageRequest.FIRST).items())
        .extracting(Event::type)
        .containsExactly(EventType.DEADLINE_CREATED, EventType.DEADLINE_EXTENDED);
  }

  @Test
  void aPoolOfTwoWithAutoCommitOffWorksAndIsLeftAsItWas() throws Exception {
    HikariDataSource pool =
        pool(
            config -> {
              config.setAutoCommit(false);
              config.setMaximumPoolSize(2);
              config.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
            });
    String settings =
        database == Database.POSTGRESQL
            ? "SELECT current_setting('lock_timeout') || current_setting('enable_seqscan')"
            : "SELECT concat(@@innodb_lock_wait_timeout, ' ', @@wait_timeout)";
    Duewheel node = start(builder().dataSource(pool).route(inbox.route()));

    try (Connection held = pool.getConnection()) {
      node.within(held).create(NewDeadline.of("joined").timeout(SOON));
      node.executeAll(creates("k", 200, SOON));
      inbox.await(200);
      held.commit();
    }
    inbox.await("joined");
    node.close();

    try (Connection one = pool.getConnection();
        Connection other = pool.getConnection()) {
      assertThat(List.of(value(one, settings), value(other, settings)))
          .containsOnly(value(settings));
    }
  }

  @Test
  void ofTwoNodesThatCreateOneKeyAtOnceExactlyOneMakesIt() {
    Duewheel a = node();
    Duewheel b = node();
    for (int i = 0; i < 40; i++) {
      boolean same = i % 2 == 0;
      NewDeadline request = NewDeadline.of("k" + i).timeout(HOUR);
      CompletableFuture<List<Result>> first = a.executeAllAsync(List.of(Command.create(request)));
      CompletableFuture<List<Result>> second =
          b.executeAllAsync(List.of(Command.create(same ? request : request.topic("other"))));
      List<Result> results = List.of(first.join().get(0), second.join().get(0));

      assertThat(results).filteredOn(Result::created).hasSize(1);
      Result loser = results.get(results.get(0).created() ? 1 : 0);
      if (same) {
        assertThat(loser.error()).isEmpty();
      } else {
        assertThat(loser.error()).containsInstanceOf(ConflictException.class);
      }
    }
  }

  @Test
  void nodesThatCreateTheSameKeysInOppositeOrdersBothSucceed() {
    Duewheel a = node();
    Duewheel b = node();
    for (int round = 0; round < 5; round++) {
      List<Command> up = creates(round + "-", 1_000, HOUR);
      List<Command> down = new ArrayList<>(up);
      Collections.reverse(down);

      List<Result> results =
          Stream.of(a.executeAllAsync(up), b.executeAllAsync(down))
              .flatMap(batch -> batch.join().stream())
              .toList();

      assertThat(results).allMatch(result -> result.error().isEmpty());
      assertThat(results).filteredOn(Result::created).hasSize(up.size());
    }
  }

  @Test
  void noCallerSeesADeadlockOrASerializationFailure() throws InterruptedException {
    Tap tap = new Tap();
    Duewheel node =
        start(builder().dataSource(tap.around(pool(config -> {}))).route(inbox.route()));
    AtomicInteger deadlocks = new AtomicInteger(2);
    AtomicInteger conflicts = new AtomicInteger(2);
    ThreadLocal<Boolean> wrote = ThreadLocal.withInitial(() -> false);
    tap.before =
        sql -> {
          if (sql.contains("INSERT INTO duewheel_deadline")) {
            if (deadlocks.getAndDecrement() > 0) {
              throw new SQLException(
                  "deadlock", database == Database.POSTGRESQL ? "40P01" : "40001", 1213);
            }
            wrote.set(true);
          } else if (sql.equals(Tap.COMMIT) && wrote.get()) {
            wrote.set(false);
            if (conflicts.getAndDecrement() > 0) {
              throw new SQLException("could not serialize access", "40001");
            }
          }
        };

    assertThat(node.executeAll(creates("k", 50, SOON))).allMatch(Result::created);

    assertThat(conflicts.get()).isNegative();
    assertThat(inbox.await(50)).extracting(Event::key).doesNotHaveDuplicates();
  }

  @Test
  void aCommitWhoseAnswerIsLostIsReportedAndStillFires() throws InterruptedException {
    Tap tap = new Tap();
    Duewheel node =
        start(builder().dataSource(tap.around(pool(config -> {}))).route(inbox.route()));
    node.create(NewDeadline.of("k").timeout(HOUR));
    ThreadLocal<Boolean> wrote = ThreadLocal.withInitial(() -> false);
    AtomicBoolean once = new AtomicBoolean(true);
    tap.after =
        sql -> {
          if (sql.contains("INSERT INTO duewheel_outbox")) {
            wrote.set(true);
          } else if (sql.equals(Tap.COMMIT) && wrote.get() && once.getAndSet(false)) {
            throw new SQLException("connection reset", "08006");
          }
        };

    assertThatThrownBy(() -> node.deadline("k").complete())
        .isInstanceOf(UnavailableException.class);

    assertThat(inbox.await("k").type()).isEqualTo(EventType.DEADLINE_COMPLETED);
  }

  @Test
  void payloadsWithANulEscapeOrOfTheLargestSizeComeBack() throws InterruptedException {
    String nul = "{\"a\":\"\\u0000\"}";
    String large = '"' + "é".repeat(131_000) + '"';
    Duewheel node = node();
    node.create(NewDeadline.of("nul").timeout(SOON).payload(nul));
    node.create(NewDeadline.of("large").timeout(SOON).payload(large));

    assertThat(inbox.await("nul").payload()).isEqualTo(nul);
    assertThat(inbox.await("large").payload()).isEqualTo(large);
    assertThat(node().deadline("nul").get().payload()).isEqualTo(nul);
  }

  @Test
  void aTargetsErrorThatHoldsANulIsStored() {
    Route failing =
        Route.toHandler(
            "failing",
            event -> {
              throw new IOException("bad \0 byte");
            });
    Duewheel node = start(builder().route(failing));

    node.create(NewDeadline.of("k").timeout(SOON));

    Await.until(
        "the failure is stored",
        () -> node.deliveries().ofDeadline("k").stream().anyMatch(d -> d.lastError().isPresent()));
    assertThat(node.deliveries().ofDeadline("k").get(0).lastError().orElseThrow()).contains("byte");
  }
}

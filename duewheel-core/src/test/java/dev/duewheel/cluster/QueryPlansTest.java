package dev.duewheel.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.duewheel.Command;
import dev.duewheel.DeadlineQuery;
import dev.duewheel.DeadlineState;
import dev.duewheel.Delivery;
import dev.duewheel.DeliveryState;
import dev.duewheel.Duewheel;
import dev.duewheel.NewDeadline;
import dev.duewheel.NewSchedule;
import dev.duewheel.PageRequest;
import dev.duewheel.Route;
import dev.duewheel.testsupport.Await;
import dev.duewheel.testsupport.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Among many rows, nothing that the engine does reads more than it needs. */
class QueryPlansTest extends OnEveryServer {
  private static final int MANY = 10_000;

  @Test
  void noStatementWalksATable() throws Exception {
    try (Duewheel filler = builder().route(Route.toQueue("work").topics("bulk")).start()) {
      filler.executeAll(creates("open", MANY, HOUR));
      filler.executeAll(
          IntStream.range(0, MANY)
              .mapToObj(
                  i ->
                      NewDeadline.of("closed" + i)
                          .topic("bulk")
                          .timeout(Duration.ZERO)
                          .subtask("s"))
              .map(Command::create)
              .toList());
    }
    long before = wastefulReads();
    try (HikariDataSource pool = watchedPool();
        Duewheel node = builder().dataSource(pool).route(inbox.route()).start()) {
      useEverything(node, pool);
    }
    long allowed = database == Database.POSTGRESQL ? MANY / 2 : 0;
    assertThat(wastefulReads() - before).isLessThanOrEqualTo(allowed);

    try (HikariDataSource pool = watchedPool();
        Connection connection = pool.getConnection()) {
      value(connection, "SELECT sum(due_at) FROM duewheel_deadline");
    }
    assertThat(wastefulReads() - before).as("a walk is noticed").isGreaterThan(allowed);
  }

  @Test
  void anOutboxThatWasEmptyWhenAnalysedIsStillReadByKey() throws Exception {
    for (String round : List.of("first", "second")) {
      try (Duewheel node = node()) {
        node.executeAll(creates(round, 500, Duration.ZERO));
        awaitSettled(node);
      }
      sql(
          database == Database.POSTGRESQL
              ? "VACUUM ANALYZE duewheel_outbox"
              : "ANALYZE TABLE duewheel_outbox");
    }

    assertThat(inbox.events()).hasSize(1_000);
    if (database == Database.POSTGRESQL) {
      rowsScannedByPostgres();
      String lookups =
          "SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname = 'duewheel_outbox_pkey'";
      assertThat(Long.parseLong(value(lookups))).isGreaterThanOrEqualTo(1_000);
    }
  }

  /** Counts all rows read on PostgreSQL, and the statements that read half a table on MySQL. */
  private long wastefulReads() throws SQLException {
    return database == Database.POSTGRESQL
        ? rowsScannedByPostgres()
        : Long.parseLong(
            value(
                "SELECT count(*) FROM mysql.slow_log WHERE db = database() AND rows_examined >= "
                    + MANY / 2));
  }

  private void useEverything(Duewheel node, DataSource pool) throws Exception {
    node.executeAll(creates("soon", 300, SOON));
    node.deadline("open5").addSubtask("s", Duration.ZERO);
    node.deadline("open5").extend(HOUR, "once");
    node.deadline("open5").reschedule(SOON);
    node.create(NewDeadline.of("closed7").timeout(HOUR).replace(true));
    node.schedules().put(NewSchedule.of("tick").every(SOON));
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      node.within(connection)
          .create(NewDeadline.of("closed8").timeout(Duration.ZERO).replace(true));
      node.within(connection).deadline("open6").complete();
      connection.commit();
    }
    inbox.await(304);

    List<Delivery> leased = node.queue("work").lease(50, HOUR, Duration.ZERO).join();
    assertThat(node.queue("work").acknowledge(leased.stream().map(Delivery::id).toList()))
        .isEqualTo(50);
    node.deliveries().ofDeadline("closed9");
    node.deliveries().retryParked();
    node.deadline("closed9").subtasks(PageRequest.FIRST);
    node.deadline("closed9").history(PageRequest.FIRST);
    String next =
        node.deliveries().list(DeliveryState.PENDING, PageRequest.FIRST).next().orElseThrow();
    node.deliveries().list(DeliveryState.PENDING, PageRequest.FIRST.after(next));
    DeadlineQuery all = DeadlineQuery.all();
    for (DeadlineQuery query :
        List.of(
            all,
            all.prefix("open1"),
            all.state(DeadlineState.OPEN).byTime(),
            all.state(DeadlineState.EXPIRED).byTime())) {
      node.list(query.page(PageRequest.FIRST.after(node.list(query).next().orElseThrow())));
    }
    assertThat(node.monitor().countDeadlines(DeadlineState.OPEN, 100)).isEqualTo(100);
    assertThat(node.monitor().countDeliveries(DeliveryState.PENDING, 100)).isEqualTo(100);
  }

  /** On MySQL, its connections log each statement that reads half a table. */
  private HikariDataSource watchedPool() throws SQLException {
    if (database == Database.POSTGRESQL) {
      return pool(config -> {});
    }
    sql("SET GLOBAL log_output = 'TABLE', GLOBAL slow_query_log = ON");
    closing(() -> sql("SET GLOBAL slow_query_log = OFF"));
    return pool(
        config ->
            config.setConnectionInitSql(
                "SET long_query_time = 0, min_examined_row_limit = " + MANY / 2));
  }

  /** A PostgreSQL backend hands in its counts as it ends. */
  private long rowsScannedByPostgres() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      String clients =
          "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'";
      Await.until("the engine's backends end", () -> value(connection, clients).equals("1"));
      return Long.parseLong(
          value(connection, "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables"));
    }
  }
}

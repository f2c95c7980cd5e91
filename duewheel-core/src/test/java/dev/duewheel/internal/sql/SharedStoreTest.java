package dev.duewheel.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.testsupport.Database;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SharedStoreTest {
  /** A pooler such as PgBouncer would give the session to others, and the snapshot another. */
  @Test
  void aSnapshotSetsItsTransactionAndNotItsSession() {
    try (Store store = open(Database.POSTGRESQL)) {
      List<String> levels =
          Snapshot.read(
              store,
              session ->
                  List.of(
                      text(session, "SHOW transaction_isolation"),
                      text(session, "SHOW default_transaction_isolation")));

      assertThat(levels).containsExactly("repeatable read", "read committed");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStatementThatTheServerCutsShortIsAnOutage(Database database) {
    String slow = "count(*) FROM information_schema.columns a, information_schema.columns b";
    String limited =
        switch (database) {
          case POSTGRESQL -> "SET LOCAL statement_timeout = 1; SELECT " + slow;
          case MARIADB -> "SET STATEMENT max_statement_time = 0.001 FOR SELECT " + slow;
          case MYSQL -> "SELECT /*+ MAX_EXECUTION_TIME(1) */ " + slow;
        };
    try (Store store = open(database)) {
      assertOutage(store, limited);
    }
  }

  @Test
  void aMysqlThatWasMadeReadOnlyIsAnOutage() {
    try (Store store = open(Database.MYSQL)) {
      store.read(session -> session.update("SET GLOBAL super_read_only = 1"));
      try {
        assertOutage(store, "DELETE FROM duewheel_node");
      } finally {
        store.read(session -> session.update("SET GLOBAL read_only = 0"));
      }
    }
  }

  private static void assertOutage(Store store, String sql) {
    assertThatThrownBy(
            () ->
                store.write(
                    session -> {
                      session.execute(sql);
                      return true;
                    }))
        .isInstanceOfSatisfying(
            SqlFailure.class,
            failure -> {
              assertThat(failure.reason()).as("%s", failure).isEqualTo(SqlFailure.Reason.OUTAGE);
              assertThat(failure.outcomeUnknown()).isFalse();
            });
  }

  private static Store open(Database database) {
    return Stores.url(database.freshUrl(), new StoreSettings("duewheel_", true, 60_000));
  }

  private static String text(Session session, String query) {
    return session.query(query, row -> row.text(1)).get(0);
  }
}

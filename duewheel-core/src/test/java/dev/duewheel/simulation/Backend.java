package dev.duewheel.simulation;

import dev.duewheel.internal.sql.SimulatedStore;
import dev.duewheel.internal.sql.Store;
import dev.duewheel.internal.sql.StoreSettings;
import dev.duewheel.internal.sql.Stores;
import dev.duewheel.testsupport.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/** The real database under a simulation, and its connections. */
final class Backend implements AutoCloseable {
  /** Which database it is. */
  enum Kind {
    /** In memory, and quick. With its one connection, transactions take turns. */
    SQLITE,
    /** Transactions overlap statement by statement, and meet each other's row locks. */
    POSTGRESQL
  }

  private static String postgresUrl;

  private final Kind kind;
  private final Deque<Connection> free = new ArrayDeque<>();
  private final Map<Connection, Map<String, PreparedStatement>> statements = new HashMap<>();

  Backend(Kind kind) throws SQLException {
    this.kind = kind;
    free.add(connect());
    if (kind == Kind.POSTGRESQL) {
      prepare(free.element(), "DROP SCHEMA public CASCADE; CREATE SCHEMA public").execute();
    }
  }

  /** Opens the engine's store on connections that lead here. */
  Store open(DataSource connections, boolean shared) {
    // PostgreSQL would measure a silent transaction in real time, so the simulation ends those.
    return kind == Kind.SQLITE
        ? SimulatedStore.open(connections, shared)
        : Stores.shared(connections, new StoreSettings(StoreSettings.DEFAULT_PREFIX, true, 0));
  }

  boolean hasRowLocks() {
    return kind == Kind.POSTGRESQL;
  }

  /** Lends a connection, or returns null if none is free. */
  Connection borrow() throws SQLException {
    return free.isEmpty() && kind == Kind.POSTGRESQL ? connect() : free.poll();
  }

  void giveBack(Connection connection) throws SQLException {
    if (!connection.getAutoCommit()) {
      connection.rollback();
      connection.setAutoCommit(true);
    }
    free.push(connection);
  }

  /** Returns a statement that the caller leaves open. */
  PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    Map<String, PreparedStatement> kept = statements.get(connection);
    if (!kept.containsKey(sql)) {
      kept.put(sql, connection.prepareStatement(sql));
    }
    kept.get(sql).clearBatch();
    return kept.get(sql);
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : statements.keySet()) {
      connection.close();
    }
  }

  private Connection connect() throws SQLException {
    Properties options = new Properties();
    if (kind == Kind.SQLITE) {
      options.setProperty("jdbc.get_generated_keys", "false");
    } else {
      // Whoever holds a lock is not running, so a wait for it can only time out.
      options.setProperty("options", "-c lock_timeout=1");
    }
    Connection connection =
        DriverManager.getConnection(
            kind == Kind.SQLITE ? "jdbc:sqlite::memory:" : postgresUrl(), options);
    statements.put(connection, new HashMap<>());
    return connection;
  }

  /** A vacuum at a moment of its own choosing could change a plan, and so the order of rows. */
  private static synchronized String postgresUrl() {
    if (postgresUrl == null) {
      postgresUrl = Database.POSTGRESQL.start(Map.of("autovacuum", "off")).freshUrl();
    }
    return postgresUrl;
  }
}

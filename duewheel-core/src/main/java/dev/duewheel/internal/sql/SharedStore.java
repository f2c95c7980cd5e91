package dev.duewheel.internal.sql;

import dev.duewheel.InvalidInputException;
import dev.duewheel.StoreException;
import dev.duewheel.UnavailableException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** PostgreSQL or MySQL behind a pool. It holds no connection between transactions. */
final class SharedStore implements Store {
  private static final Logger LOG = LoggerFactory.getLogger(SharedStore.class);

  /** A connection that goes silent, rather than breaks, fails after this long. */
  private static final int NETWORK_TIMEOUT_MILLIS = 15_000;

  private final DataSource dataSource;
  private final Runnable closePool;
  private final StoreSettings settings;
  private final SharedDialect dialect;
  private final String description;

  private SharedStore(
      DataSource dataSource, Runnable closePool, StoreSettings settings, DatabaseMetaData database)
      throws SQLException {
    this.dataSource = dataSource;
    this.closePool = closePool;
    this.settings = settings;
    this.description =
        database.getDatabaseProductName() + " " + database.getDatabaseProductVersion();
    this.dialect = dialectOf(description);
    requireRecent(description);
  }

  static SharedStore open(DataSource dataSource, Runnable closePool, StoreSettings settings) {
    try (Connection connection = dataSource.getConnection()) {
      SharedStore store =
          new SharedStore(dataSource, closePool, settings, connection.getMetaData());
      store.migrate(connection);
      return store;
    } catch (SQLException e) {
      throw new UnavailableException("cannot connect to the database: " + e.getMessage(), e);
    } catch (SqlFailure e) {
      throw e.forCaller();
    }
  }

  @Override
  public <T> T write(Function<Session, T> work) {
    return borrow(
        false,
        session -> {
          try {
            dialect.begin(session, settings.idleMillis());
            return commit(session, work);
          } finally {
            tidy(() -> dialect.end(session));
          }
        });
  }

  @Override
  public <T> T read(Function<Session, T> work) {
    return borrow(true, work);
  }

  @Override
  public <T> T join(Connection connection, Function<Session, T> work) {
    try {
      if (connection.getAutoCommit()) {
        throw new InvalidInputException(
            "connection", "auto-commit is on, so there is no transaction to join");
      }
      Savepoint savepoint = connection.setSavepoint();
      T result;
      try {
        result = work.apply(Session.callers(connection, dialect, settings.tablePrefix()));
      } catch (RuntimeException e) {
        undo(connection, savepoint, e);
        throw e;
      }
      connection.releaseSavepoint(savepoint);
      return result;
    } catch (SQLException e) {
      throw dialect.failure(e, false);
    }
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public String describe() {
    return description;
  }

  @Override
  public void close() {
    closePool.run();
  }

  private static SharedDialect dialectOf(String product) {
    String name = product.toLowerCase(Locale.ROOT);
    if (name.contains("postgresql")) {
      return new PostgresDialect();
    }
    if (name.contains("mysql") || name.contains("mariadb")) {
      return new MysqlDialect();
    }
    throw new StoreException(
        product + " is not PostgreSQL, MySQL or MariaDB; for SQLite, give the path of a file",
        null);
  }

  /** Older servers lack SKIP LOCKED, or an option of the tables. */
  static void requireRecent(String product) {
    // Through MySQL's driver, MariaDB can call itself "MySQL 5.5.5-10.11.19-MariaDB".
    Matcher version = Pattern.compile("(?:5\\.5\\.5-)?(\\d+)\\.(\\d+)").matcher(product);
    int least = product.contains("MariaDB") ? 1006 : product.contains("MySQL") ? 800 : 1200;
    if (version.find()
        && Integer.parseInt(version.group(1)) * 100 + Integer.parseInt(version.group(2)) < least) {
      throw new StoreException(
          product + " is too old; use PostgreSQL 12, MySQL 8.0, MariaDB 10.6 or later", null);
    }
  }

  /** On MySQL a deadlock ends the whole transaction, and the caller must not go on with it. */
  private static void undo(Connection connection, Savepoint savepoint, RuntimeException cause) {
    try {
      connection.rollback(savepoint);
    } catch (SQLException e) {
      throw new UnavailableException(
          "the database ended the transaction; run it again: " + cause.getMessage(), cause);
    }
  }

  private void migrate(Connection connection) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    Session session = start(connection, false);
    try {
      commit(
          session,
          locked -> {
            dialect.lockMigrations(locked);
            Migrations.run(locked, dialect, settings.migrate());
            return true;
          });
    } finally {
      tidy(() -> dialect.unlockMigrations(session));
      tidy(() -> connection.setAutoCommit(autoCommit));
    }
  }

  /** Lends a connection, and gives it back as it came, whatever the pool itself resets. */
  private <T> T borrow(boolean autoCommit, Function<Session, T> work) {
    Connection connection;
    try {
      connection = dataSource.getConnection();
    } catch (SQLException e) {
      throw new SqlFailure(SqlFailure.Reason.OUTAGE, e, false);
    }
    try {
      boolean poolsAutoCommit = connection.getAutoCommit();
      int poolsTimeout = connection.getNetworkTimeout();
      try {
        connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
        return work.apply(start(connection, autoCommit));
      } finally {
        tidy(() -> connection.setAutoCommit(poolsAutoCommit));
        tidy(() -> connection.setNetworkTimeout(Runnable::run, poolsTimeout));
      }
    } catch (SQLException e) {
      throw new SqlFailure(SqlFailure.Reason.OUTAGE, e, false);
    } finally {
      tidy(connection::close);
    }
  }

  private Session start(Connection connection, boolean autoCommit) throws SQLException {
    if (!connection.getAutoCommit()) {
      // A pool's test query may have left a transaction open.
      connection.rollback();
    }
    connection.setAutoCommit(autoCommit);
    return Session.borrowed(connection, dialect, settings.tablePrefix());
  }

  private <T> T commit(Session session, Function<Session, T> work) {
    boolean committed = false;
    try {
      T result = work.apply(session);
      session.connection().commit();
      committed = true;
      return result;
    } catch (SQLException e) {
      throw dialect.failure(e, true);
    } finally {
      if (!committed) {
        tidy(() -> session.connection().rollback());
      }
    }
  }

  @FunctionalInterface
  private interface Tidying {
    void run() throws SQLException;
  }

  /** A broken connection fails here too, which must not hide the transaction's own outcome. */
  private static void tidy(Tidying step) {
    try {
      step.run();
    } catch (SQLException | SqlFailure e) {
      LOG.debug("Could not reset a connection", e);
    }
  }
}

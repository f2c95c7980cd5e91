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
    DatabaseVersion.requireRecent(description);
  }

  static SharedStore open(DataSource dataSource, Runnable closePool, StoreSettings settings) {
    try (Connection connection = dataSource.getConnection()) {
      SharedStore store =
          new SharedStore(dataSource, closePool, settings, connection.getMetaData());
      store.prepare(connection);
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

  /** On MySQL a deadlock ends the whole transaction, and the caller must not go on with it. */
  private static void undo(Connection connection, Savepoint savepoint, RuntimeException cause) {
    try {
      connection.rollback(savepoint);
    } catch (SQLException e) {
      throw new UnavailableException(
          "the database ended the transaction; run it again: " + cause.getMessage(), cause);
    }
  }

  private void prepare(Connection connection) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    try {
      Session session = start(connection, true);
      dialect.requireSuitable(session);
      dialect
          .unsyncedBy(session)
          .ifPresent(why -> LOG.warn("A power cut at the database can lose commands: {}", why));
      migrate(start(connection, false));
    } finally {
      tidy(() -> connection.setAutoCommit(autoCommit));
    }
  }

  private void migrate(Session session) {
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
      } catch (SqlFailure e) {
        if (e.getCause() instanceof SQLException cause && dialect.isReadOnly(cause)) {
          // After a failover it still passes the pool's test, and only a new one finds the primary.
          tidy(() -> connection.abort(Runnable::run));
        }
        throw e;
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

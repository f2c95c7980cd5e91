package dev.duewheel.spring;

import static org.springframework.transaction.support.TransactionSynchronizationManager.getResource;
import static org.springframework.transaction.support.TransactionSynchronizationManager.getSynchronizations;
import static org.springframework.transaction.support.TransactionSynchronizationManager.isActualTransactionActive;
import static org.springframework.transaction.support.TransactionSynchronizationManager.isCurrentTransactionReadOnly;
import static org.springframework.transaction.support.TransactionSynchronizationManager.isSynchronizationActive;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import dev.duewheel.DeadlineTransaction;
import dev.duewheel.Deadlines;
import dev.duewheel.Duewheel;
import dev.duewheel.UnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;

/**
 * Finds the calling thread's transaction on the engine's DataSource. The membership is kept as a
 * synchronization, which Spring suspends and resumes with the transaction.
 */
final class CurrentTransaction {
  private static final Logger LOG = LoggerFactory.getLogger(CurrentTransaction.class);

  private final Duewheel engine;
  private final @Nullable DataSource dataSource;
  private final AtomicBoolean warned = new AtomicBoolean();

  CurrentTransaction(Duewheel engine, @Nullable DataSource dataSource) {
    this.engine = engine;
    this.dataSource = dataSource;
  }

  /** Returns the commands of the transaction, or nothing if they are to commit on their own. */
  Optional<Deadlines> join() {
    // A read-only transaction cannot lock a row, which even a read needs in order to catch up.
    if (!isActualTransactionActive()
        || !isSynchronizationActive()
        || isCurrentTransactionReadOnly()) {
      return Optional.empty();
    }
    for (TransactionSynchronization each : getSynchronizations()) {
      if (each instanceof Joined joined && joined.engine == engine) {
        return joined.committed ? Optional.empty() : Optional.of(joined.commands);
      }
    }
    Connection connection = transactionsConnection();
    if (connection == null) {
      if (!warned.getAndSet(true)) {
        LOG.warn(
            "A Duewheel command was given in a transaction that is not on Duewheel's DataSource."
                + " Such commands commit on their own, and a rollback does not undo them.");
      }
      return Optional.empty();
    }
    if (isAutoCommit(connection)) {
      // In an afterCommit callback, JPA has already put the connection back as it was.
      return Optional.empty();
    }
    Joined joined = new Joined(engine, connection);
    registerSynchronization(joined);
    return Optional.of(joined.commands);
  }

  /**
   * JPA binds its connection without marking it synchronized. A marked one is either a JDBC
   * transaction's, or one that a JdbcTemplate borrowed during another database's transaction, and
   * that nobody will commit.
   */
  private @Nullable Connection transactionsConnection() {
    if (dataSource != null
        && getResource(dataSource) instanceof ConnectionHolder holder
        && (!holder.isSynchronizedWithTransaction() || new JdbcProbe(dataSource).isActive())) {
      return holder.getConnection();
    }
    return null;
  }

  private static boolean isAutoCommit(Connection connection) {
    try {
      return connection.getAutoCommit();
    } catch (SQLException e) {
      throw new UnavailableException(
          "the transaction's connection is broken: " + e.getMessage(), e);
    }
  }

  /** Spring tells only a subclass whether a JDBC transaction is under way. */
  private static final class JdbcProbe extends DataSourceTransactionManager {
    JdbcProbe(DataSource dataSource) {
      super(dataSource);
    }

    boolean isActive() {
      return isExistingTransaction(doGetTransaction());
    }
  }

  private static final class Joined implements TransactionSynchronization {
    private final Duewheel engine;
    private final Connection connection;
    private final DeadlineTransaction commands;
    private boolean committed;

    Joined(Duewheel engine, Connection connection) {
      this.engine = engine;
      this.connection = connection;
      this.commands = engine.within(connection);
    }

    /** First, so that the commands of other callbacks find the transaction over. */
    @Override
    public int getOrder() {
      return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterCommit() {
      committed = true;
      commands.committed();
    }

    /**
     * To an afterCommit callback, the transaction still looks active. Commands that first joined it
     * there missed {@link #afterCommit}, and no other commit is coming for them.
     */
    @Override
    public void afterCompletion(int status) {
      if (status == STATUS_COMMITTED && !committed) {
        try {
          connection.commit();
        } catch (SQLException e) {
          throw new UnavailableException("could not commit the commands given after commit", e);
        }
        afterCommit();
      }
    }
  }
}

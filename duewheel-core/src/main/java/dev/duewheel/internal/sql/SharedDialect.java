package dev.duewheel.internal.sql;

import java.sql.SQLException;
import java.util.Objects;

/** A database that several nodes use at once. */
abstract class SharedDialect extends Dialect {
  /**
   * Opens one of the engine's own transactions: READ COMMITTED, hardly waiting for any lock, and
   * ended by the database if this node falls silent for {@code idleMillis}.
   */
  abstract void begin(Session session, long idleMillis);

  /** Undoes what {@link #begin} did to the connection, which is going back to its pool. */
  void end(Session session) {}

  /** Waits until no other node migrates. It holds until {@link #unlockMigrations} or the commit. */
  abstract void lockMigrations(Session session);

  void unlockMigrations(Session session) {}

  /** Classifies by the standard SQLSTATE classes. */
  @Override
  SqlFailure.Reason classify(SQLException failure) {
    String state = Objects.requireNonNullElse(failure.getSQLState(), "08");
    if (state.startsWith("40")) {
      return SqlFailure.Reason.CONTENDED;
    }
    return state.startsWith("08") || state.startsWith("28") || state.startsWith("25")
        ? SqlFailure.Reason.OUTAGE
        : SqlFailure.Reason.REJECTED;
  }
}

package dev.duewheel.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;

/** Reads a store as it stood at one instant, however long that takes, and blocks no writer. */
public final class Snapshot {
  private Snapshot() {}

  public static <T> T read(Store store, Function<Session, T> work) {
    // A SQLite file is locked against every other engine, so nothing changes it meanwhile.
    return store.read(store.isShared() ? session -> repeatably(session, work) : work);
  }

  private static <T> T repeatably(Session session, Function<Session, T> work) {
    Connection connection = session.connection();
    try {
      int isolation = connection.getTransactionIsolation();
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      connection.setAutoCommit(false);
      try {
        return work.apply(session);
      } finally {
        connection.rollback();
        connection.setTransactionIsolation(isolation);
      }
    } catch (SQLException e) {
      throw new SqlFailure(SqlFailure.Reason.OUTAGE, e, false);
    }
  }
}

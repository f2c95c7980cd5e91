package dev.duewheel.internal.sql;

import dev.duewheel.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** SQLite. It has one writer at a time, so it needs no row locks. */
final class SqliteDialect extends Dialect {
  /** Lists of keys are padded to a multiple of this, so that few statements are prepared. */
  private static final int KEY_STEP = 16;

  private static final int MAX_KEYS = 128;

  /** The result codes BUSY, LOCKED, NOMEM, READONLY, IOERR, FULL, CANTOPEN and PROTOCOL. */
  private static final Set<Integer> OUTAGES = Set.of(5, 6, 7, 8, 10, 13, 14, 15);

  @Override
  Schema schema() {
    return Schema.SQLITE;
  }

  @Override
  SqlFailure.Reason classify(SQLException failure) {
    return OUTAGES.contains(failure.getErrorCode() & 0xff)
        ? SqlFailure.Reason.OUTAGE
        : SqlFailure.Reason.REJECTED;
  }

  @Override
  String clockQuery() {
    return "SELECT CAST(unixepoch('subsec') * 1000000 AS INTEGER)";
  }

  @Override
  String tableQuery() {
    return "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?";
  }

  @Override
  String lockClause(Session session, Lock lock) {
    return "";
  }

  @Override
  <T> List<T> select(
      Session session,
      Table table,
      String columns,
      Row.Reader<T> reader,
      List<Object[]> keys,
      Lock lock) {
    if (keys.size() == 1 || keys.get(0).length > 1) {
      return super.select(session, table, columns, reader, keys, lock);
    }
    String select =
        "SELECT " + columns + " FROM " + table.name() + " WHERE " + table.columns().get(0).name();
    List<T> values = new ArrayList<>(keys.size());
    for (List<Object[]> chunk : chunks(keys, MAX_KEYS)) {
      Object[] padded = new Object[(chunk.size() + KEY_STEP - 1) / KEY_STEP * KEY_STEP];
      Arrays.setAll(padded, i -> chunk.get(Math.min(i, chunk.size() - 1))[0]);
      values.addAll(session.query(select + " IN (" + marks(padded.length) + ")", reader, padded));
    }
    return values;
  }
}

package dev.duewheel.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.Schema;
import dev.duewheel.UnavailableException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/**
 * MySQL and MariaDB. Text is stored and sent as UTF-8 bytes, so no collation, padding or connection
 * character set can bend a key.
 */
final class MysqlDialect extends SharedDialect {
  private static final int MAX_ROWS = 500;

  /** Duplicate key, lock wait timeout, deadlock, record changed since the snapshot, NOWAIT. */
  private static final Set<Integer> CONTENTIONS = Set.of(1062, 1205, 1213, 1020, 3572);

  /** Disk or table full, engine error, too many connections, shutdown, read-only, killed, idle. */
  private static final Set<Integer> OUTAGES =
      Set.of(3, 1021, 1030, 1114, 1180, 1040, 1053, 1290, 1836, 1317, 1927, 4031);

  /** In the first column after the key, where no real row is negative, it marks a placeholder. */
  private static final long PLACEHOLDER = -1;

  /** Below and above every text, since no key is empty and UTF-8 never holds 0xFF. */
  private static final Object[] TEXT_FENCES = {new byte[0], new byte[] {(byte) 0xFF}};

  private static final Object[] NUMBER_FENCES = {-1L, Long.MAX_VALUE};

  private static final String MIGRATION_LOCK =
      "sha2(concat(database(), '.${prefix}migration'), 256)";

  @Override
  Schema schema() {
    return Schema.MYSQL;
  }

  @Override
  SqlFailure.Reason classify(SQLException failure) {
    if (CONTENTIONS.contains(failure.getErrorCode())) {
      return SqlFailure.Reason.CONTENDED;
    }
    return OUTAGES.contains(failure.getErrorCode())
        ? SqlFailure.Reason.OUTAGE
        : super.classify(failure);
  }

  @Override
  String clockQuery() {
    return "SELECT timestampdiff(MICROSECOND, '1970-01-01 00:00:00', utc_timestamp(6))";
  }

  @Override
  String tableQuery() {
    return """
        SELECT 1 FROM information_schema.tables
        WHERE table_schema = database() AND table_name = CONVERT(? USING utf8mb4)
        """;
  }

  /**
   * A second is the shortest wait for a lock; see {@link #refusePendingInserts}. MariaDB accepts
   * zero, but SKIP LOCKED then aborts the transaction when it meets a held row.
   */
  @Override
  void begin(Session session, long idleMillis) {
    session.execute(
        """
        SET @duewheel_lock_wait = @@session.innodb_lock_wait_timeout,
            @duewheel_idle = @@session.wait_timeout,
            @duewheel_write = @@session.net_write_timeout,
            SESSION innodb_lock_wait_timeout = 1, wait_timeout = %1$s, net_write_timeout = %1$s
        """
            .formatted((idleMillis + 999) / 1_000));
    session.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
  }

  @Override
  void end(Session session) {
    session.execute(
        """
        SET SESSION innodb_lock_wait_timeout = @duewheel_lock_wait,
            wait_timeout = @duewheel_idle, net_write_timeout = @duewheel_write
        """);
  }

  @Override
  void lockMigrations(Session session) {
    String sql = "SELECT get_lock(" + MIGRATION_LOCK + ", 300)";
    if (session.query(sql, row -> row.number(1)).get(0) != 1) {
      throw new UnavailableException("another node has been migrating for five minutes", null);
    }
  }

  @Override
  void unlockMigrations(Session session) {
    session.execute("DO release_lock(" + MIGRATION_LOCK + ")");
  }

  @Override
  String lockClause(Session session, Lock lock) {
    return lock == Lock.GUARDED && hasSnapshot(session)
        ? " FOR UPDATE"
        : super.lockClause(session, lock);
  }

  @Override
  void bindText(PreparedStatement statement, int index, String text) throws SQLException {
    statement.setBytes(index, text.getBytes(UTF_8));
  }

  @Override
  String readText(ResultSet results, int column) throws SQLException {
    return new String(results.getBytes(column), UTF_8);
  }

  /** Spells the comparison out, since these databases make no index range of a row comparison. */
  @Override
  void compareRow(Where where, List<String> columns, String operator, Object[] values) {
    StringJoiner choices = new StringJoiner(" OR ", "(", ")");
    List<Object> parameters = new ArrayList<>();
    String equal = "";
    for (int i = 0; i < columns.size(); i++) {
      String compare = i == columns.size() - 1 ? operator : operator.substring(0, 1);
      choices.add(equal + columns.get(i) + " " + compare + " ?");
      parameters.addAll(Arrays.asList(values).subList(0, i + 1));
      equal += columns.get(i) + " = ? AND ";
    }
    where.and(choices.toString(), parameters.toArray());
  }

  @Override
  <T> List<T> queryEach(Session session, String sql, Row.Reader<T> reader, List<Object[]> each) {
    List<T> values = new ArrayList<>();
    for (List<Object[]> chunk : chunks(each, MAX_ROWS / 10)) {
      String union = repeat("(" + sql + ")", " UNION ALL ", chunk.size());
      values.addAll(session.query(union, reader, flatten(chunk)));
    }
    return values;
  }

  @Override
  <T> List<T> select(
      Session session,
      Table table,
      String columns,
      Row.Reader<T> reader,
      List<Object[]> keys,
      Lock lock) {
    String select = "SELECT " + columns + " FROM " + byPrimary(table) + " WHERE ";
    String locking = lockClause(session, lock);
    boolean wouldLockGaps = !locking.isEmpty() && hasSnapshot(session);
    List<T> values = new ArrayList<>();
    for (List<Object[]> chunk : chunks(keys, MAX_ROWS)) {
      String match = anyKey(table, chunk);
      if (wouldLockGaps) {
        // Locking a missing row would lock the gap around it, and stall the keys of others.
        String marker = marker(table);
        insertPlaceholders(session, table, chunk);
        String real = " AND " + marker + " <> " + PLACEHOLDER;
        values.addAll(session.query(select + match + real + locking, reader, flatten(chunk)));
        session.update(
            deleteFrom(table) + match + " AND " + marker + " = " + PLACEHOLDER, flatten(chunk));
      } else {
        values.addAll(session.query(select + match + locking, reader, flatten(chunk)));
      }
    }
    return values;
  }

  @Override
  <T> List<T> selectUnder(
      Session session,
      Table table,
      String columns,
      Row.Reader<T> reader,
      List<Object[]> parents,
      String rest) {
    if (!hasSnapshot(session)) {
      return super.selectUnder(session, table, columns, reader, parents, rest);
    }
    String select = "SELECT " + columns + " FROM " + byPrimary(table) + " WHERE ";
    List<T> values = new ArrayList<>();
    betweenFences(
        session,
        table,
        parents,
        (range, bounds) ->
            values.addAll(
                session.query(select + range + " AND " + rest + " FOR UPDATE", reader, bounds)));
    return values;
  }

  @Override
  void refusePendingInserts(Session session, Table table, List<Object[]> keys) {
    for (List<Object[]> chunk : chunks(keys, MAX_ROWS)) {
      String sql = "SELECT 1 FROM " + byPrimary(table) + " WHERE " + anyKey(table, chunk);
      session.query(sql + " FOR UPDATE NOWAIT", row -> true, flatten(chunk));
    }
  }

  @Override
  void insert(Session session, Table table, List<Object[]> rows) {
    insert(session, table, rows, "");
  }

  /** The rows exist, so an upsert is the one statement that updates many by their keys. */
  @Override
  void update(Session session, Table table, List<Object[]> rows) {
    List<Object[]> slim = new ArrayList<>(rows.size());
    for (Object[] row : rows) {
      Object[] values = new Object[row.length];
      Arrays.setAll(values, i -> table.columns().get(i).fixed() ? blank(table, i) : row[i]);
      slim.add(values);
    }
    String sets = Table.join(table.updatable(), "# = VALUES(#)", ", ");
    insert(session, table, slim, " ON DUPLICATE KEY UPDATE " + sets);
  }

  @Override
  void delete(Session session, Table table, List<Object[]> keys) {
    if (keys.get(0).length < table.keyWidth() && hasSnapshot(session)) {
      betweenFences(
          session,
          table,
          keys,
          (range, bounds) -> session.update(deleteFrom(table) + range, bounds));
    } else {
      deleteByKey(session, table, keys);
    }
  }

  /**
   * Runs a locking statement on the rows under each parent, in a table whose key has two columns.
   * Under REPEATABLE READ a range also locks the gaps at its ends, which belong to other parents.
   * So for that moment a placeholder stands at each end, and the locks stop there.
   */
  private static void betweenFences(
      Session session,
      Table table,
      List<Object[]> parents,
      BiConsumer<String, Object[]> statement) {
    Table.Column child = table.columns().get(1);
    Object[] ends = child.type() == Table.Type.TEXT ? TEXT_FENCES : NUMBER_FENCES;
    String range = byKey(table, 1) + " AND " + child.name() + " > ? AND " + child.name() + " < ?";
    for (Object[] parent : parents) {
      List<Object[]> fences =
          List.of(new Object[] {parent[0], ends[0]}, new Object[] {parent[0], ends[1]});
      insertPlaceholders(session, table, fences);
      statement.accept(range, new Object[] {parent[0], ends[0], ends[1]});
      deleteByKey(session, table, fences);
    }
  }

  private static void deleteByKey(Session session, Table table, List<Object[]> keys) {
    chunks(keys, MAX_ROWS)
        .forEach(chunk -> session.update(deleteFrom(table) + anyKey(table, chunk), flatten(chunk)));
  }

  private static void insert(Session session, Table table, List<Object[]> rows, String suffix) {
    String row = "(" + marks(table.columns().size()) + ")";
    for (List<Object[]> chunk : chunks(rows, MAX_ROWS)) {
      session.update(
          insertInto(table) + " VALUES " + repeat(row, ", ", chunk.size()) + suffix,
          flatten(chunk));
    }
  }

  private static void insertPlaceholders(Session session, Table table, List<Object[]> keys) {
    List<Object[]> rows = new ArrayList<>(keys.size());
    for (Object[] key : keys) {
      Object[] row = new Object[table.columns().size()];
      Arrays.setAll(row, i -> i < key.length ? key[i] : blank(table, i));
      rows.add(row);
    }
    insert(
        session, table, rows, " ON DUPLICATE KEY UPDATE " + marker(table) + " = " + marker(table));
  }

  private static String marker(Table table) {
    return table.columns().get(table.keyWidth()).name();
  }

  private static Object blank(Table table, int column) {
    return table.columns().get(column).type() == Table.Type.NUMBER ? PLACEHOLDER : new byte[0];
  }

  /** Tells whether plain reads see an old snapshot: a caller's REPEATABLE READ, the default. */
  private boolean hasSnapshot(Session session) {
    try {
      return session.isCallers()
          && session.connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED;
    } catch (SQLException e) {
      throw failure(e, false);
    }
  }

  /** A table scan, which the planner prefers in a small table, would wait for every held row. */
  private static String byPrimary(Table table) {
    return table.name() + " FORCE INDEX (PRIMARY)";
  }

  private static String deleteFrom(Table table) {
    return "DELETE " + table.name() + " FROM " + byPrimary(table) + " WHERE ";
  }

  private static String anyKey(Table table, List<Object[]> keys) {
    int width = keys.get(0).length;
    return width == 1
        ? table.columns().get(0).name() + " IN (" + marks(keys.size()) + ")"
        : "(" + repeat(byKey(table, width), " OR ", keys.size()) + ")";
  }
}

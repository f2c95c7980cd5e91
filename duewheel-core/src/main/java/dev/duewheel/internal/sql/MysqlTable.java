package dev.duewheel.internal.sql;

import java.util.Arrays;
import java.util.List;

/** MySQL's statements on the rows of one table, by primary key. */
record MysqlTable(Session session, Table table) {
  private static final int MAX_ROWS = 500;

  /** What a number holds in a row that only stands in for another. */
  static final long BLANK_NUMBER = -1;

  /** Cuts rows or keys into runs that fit one statement. */
  static List<List<Object[]>> chunks(List<Object[]> rows) {
    return Dialect.chunks(rows, MAX_ROWS);
  }

  <T> List<T> select(String columns, Row.Reader<T> reader, String rest, Object[] parameters) {
    String sql = "SELECT " + columns + " FROM " + byPrimary() + " WHERE " + rest;
    return session.query(sql, reader, parameters);
  }

  void insert(List<Object[]> rows) {
    insert(rows, "");
  }

  /** Inserts rows, and runs the assignments on each that is there already. */
  void upsert(List<Object[]> rows, String assignments) {
    insert(rows, " ON DUPLICATE KEY UPDATE " + assignments);
  }

  void delete(List<Object[]> keys) {
    chunks(keys).forEach(chunk -> deleteWhere(anyKey(chunk), Dialect.flatten(chunk)));
  }

  void deleteWhere(String condition, Object[] parameters) {
    session.update(
        "DELETE " + table.name() + " FROM " + byPrimary() + " WHERE " + condition, parameters);
  }

  /** Returns a condition whose parameters are the keys, one after another. */
  String anyKey(List<Object[]> keys) {
    int width = keys.get(0).length;
    return width == 1
        ? table.columns().get(0).name() + " IN (" + Dialect.marks(keys.size()) + ")"
        : "(" + Dialect.repeat(Dialect.byKey(table, width), " OR ", keys.size()) + ")";
  }

  /** Returns a whole row, blank where the values are too few or the column is fixed. */
  Object[] withBlanks(Object[] values) {
    Object[] row = new Object[table.columns().size()];
    Arrays.setAll(
        row,
        i -> {
          Table.Column column = table.columns().get(i);
          if (i < values.length && !column.fixed()) {
            return values[i];
          }
          return column.type() == Table.Type.NUMBER ? BLANK_NUMBER : new byte[0];
        });
    return row;
  }

  private void insert(List<Object[]> rows, String suffix) {
    String row = "(" + Dialect.marks(table.columns().size()) + ")";
    for (List<Object[]> chunk : chunks(rows)) {
      String values = " VALUES " + Dialect.repeat(row, ", ", chunk.size());
      session.update(Dialect.insertInto(table) + values + suffix, Dialect.flatten(chunk));
    }
  }

  /** A table scan, which the planner prefers in a small table, would wait for every held row. */
  private String byPrimary() {
    return table.name() + " FORCE INDEX (PRIMARY)";
  }
}

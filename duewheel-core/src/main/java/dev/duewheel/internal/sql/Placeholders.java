package dev.duewheel.internal.sql;

import java.util.List;
import java.util.function.BiConsumer;

/**
 * Locks MySQL's rows under REPEATABLE READ without the gaps between them, where other keys would
 * stall. A lock that finds no row takes the gap, so for that moment a placeholder row stands there.
 * Its first column after the key is blank, as no real row's is.
 */
record Placeholders(MysqlTable rows) {
  /** Below and above every text, since no key is empty and UTF-8 never holds 0xFF. */
  private static final Object[] TEXT_FENCES = {new byte[0], new byte[] {(byte) 0xFF}};

  private static final Object[] NUMBER_FENCES = {-1L, Long.MAX_VALUE};

  /** Locks and reads those of the keys that have a row. */
  <T> List<T> lock(String columns, Row.Reader<T> reader, List<Object[]> keys) {
    String marked = rows.anyKey(keys) + " AND " + marker();
    Object[] parameters = Dialect.flatten(keys);
    insert(keys);
    List<T> found =
        rows.select(
            columns, reader, marked + " <> " + MysqlTable.BLANK_NUMBER + " FOR UPDATE", parameters);
    rows.deleteWhere(marked + " = " + MysqlTable.BLANK_NUMBER, parameters);
    return found;
  }

  /**
   * Runs a locking statement on the rows under each parent, in a table whose key has two columns. A
   * range also locks the gaps at its ends, so a placeholder fences each end.
   */
  void betweenFences(List<Object[]> parents, BiConsumer<String, Object[]> statement) {
    Table.Column child = rows.table().columns().get(1);
    Object[] ends = child.type() == Table.Type.TEXT ? TEXT_FENCES : NUMBER_FENCES;
    String range =
        "%1$s AND %2$s > ? AND %2$s < ?".formatted(Dialect.byKey(rows.table(), 1), child.name());
    for (Object[] parent : parents) {
      List<Object[]> fences =
          List.of(new Object[] {parent[0], ends[0]}, new Object[] {parent[0], ends[1]});
      insert(fences);
      statement.accept(range, new Object[] {parent[0], ends[0], ends[1]});
      rows.delete(fences);
    }
  }

  private void insert(List<Object[]> keys) {
    rows.upsert(keys.stream().map(rows::withBlanks).toList(), marker() + " = " + marker());
  }

  private String marker() {
    return rows.table().columns().get(rows.table().keyWidth()).name();
  }
}

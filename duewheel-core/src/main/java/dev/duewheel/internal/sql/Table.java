package dev.duewheel.internal.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A table's columns, from which the dialects make their bulk statements. A row is an {@code
 * Object[]} of {@code String}, {@code Long} and {@code byte[]} in this order, with no nulls.
 *
 * @param keyWidth how many leading columns make the primary key
 */
public record Table(String name, int keyWidth, List<Column> columns) {
  /** What a column holds. */
  public enum Type {
    TEXT,
    NUMBER,
    BYTES
  }

  /**
   * One column.
   *
   * @param fixed whether updates leave it alone
   * @param heavy whether it can hold a payload; only a table's last column may
   */
  public record Column(String name, Type type, boolean fixed, boolean heavy) {
    public Column asFixed() {
      return new Column(name, type, true, heavy);
    }

    public Column asHeavy() {
      return new Column(name, type, fixed, true);
    }
  }

  public static Table of(String name, int keyWidth, Column... columns) {
    return new Table("${prefix}" + name, keyWidth, List.of(columns));
  }

  public static Column text(String name) {
    return new Column(name, Type.TEXT, false, false);
  }

  public static Column number(String name) {
    return new Column(name, Type.NUMBER, false, false);
  }

  public static Column bytes(String name) {
    return new Column(name, Type.BYTES, false, false);
  }

  /** Returns the same table, for updates that write every column. */
  public Table withNoneFixed() {
    return new Table(
        name,
        keyWidth,
        columns.stream().map(c -> new Column(c.name(), c.type(), false, c.heavy())).toList());
  }

  List<Column> key(int width) {
    return columns.subList(0, width);
  }

  List<Column> updatable() {
    return columns.stream().skip(keyWidth).filter(column -> !column.fixed()).toList();
  }

  boolean hasHeavyColumn() {
    return columns.get(columns.size() - 1).heavy();
  }

  /** Returns the rows with only the columns that an update sets, and then the key. */
  List<Object[]> updatableThenKey(List<Object[]> rows) {
    int[] order =
        Stream.concat(updatable().stream(), key(keyWidth).stream())
            .mapToInt(columns::indexOf)
            .toArray();
    List<Object[]> picked = new ArrayList<>(rows.size());
    for (Object[] row : rows) {
      Object[] values = new Object[order.length];
      Arrays.setAll(values, i -> row[order[i]]);
      picked.add(values);
    }
    return picked;
  }

  /** Writes each column by a pattern in which {@code #} is its name, and joins the results. */
  static String join(List<Column> columns, String pattern, String separator) {
    StringJoiner joined = new StringJoiner(separator);
    columns.forEach(column -> joined.add(pattern.replace("#", column.name())));
    return joined.toString();
  }
}

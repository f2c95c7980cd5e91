package dev.duewheel.internal.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** The current row of a result. Columns count from 1. */
public final class Row {
  private final ResultSet results;
  private final Dialect dialect;

  Row(ResultSet results, Dialect dialect) {
    this.results = results;
    this.dialect = dialect;
  }

  /** Turns a row into a value. */
  @FunctionalInterface
  public interface Reader<T> {
    T read(Row row) throws SQLException;
  }

  public long number(int column) throws SQLException {
    return results.getLong(column);
  }

  public String text(int column) throws SQLException {
    return dialect.readText(results, column);
  }

  /** Reads the first columns. */
  public Object[] values(List<Table.Column> columns, int count) throws SQLException {
    Object[] values = new Object[columns.size()];
    for (int i = 0; i < count; i++) {
      values[i] =
          switch (columns.get(i).type()) {
            case TEXT -> text(i + 1);
            case NUMBER -> number(i + 1);
            case BYTES -> Objects.requireNonNullElse(results.getBytes(i + 1), new byte[0]);
          };
    }
    return values;
  }
}

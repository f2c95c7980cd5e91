package dev.duewheel.internal.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A condition that is built up piece by piece, with its parameters. */
public final class Where {
  private final Dialect dialect;
  private final StringJoiner conditions = new StringJoiner(" AND ").setEmptyValue("1 = 1");
  private final List<Object> parameters = new ArrayList<>();

  Where(Dialect dialect) {
    this.dialect = dialect;
  }

  public Where and(String condition, Object... values) {
    conditions.add(condition);
    parameters.addAll(Arrays.asList(values));
    return this;
  }

  /** Compares columns with values as a whole, in a way that an index on them can serve. */
  public Where andRow(List<String> columns, String operator, Object... values) {
    dialect.compareRow(this, columns, operator, values);
    return this;
  }

  public String sql() {
    return conditions.toString();
  }

  public Object[] parameters() {
    return parameters.toArray();
  }
}

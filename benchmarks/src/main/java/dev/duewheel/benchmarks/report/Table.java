package dev.duewheel.benchmarks.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A Markdown table that also lines up in a terminal. All but the first column align right. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  /** Starts a table with these column headings. */
  public Table(String... headings) {
    rows.add(Arrays.stream(headings).map(Table::text).toList());
  }

  /** Adds a row. A {@code Double} is written by {@link Figures#format}. */
  public Table row(Object... cells) {
    if (cells.length != rows.get(0).size()) {
      throw new IllegalArgumentException(
          "the row " + Arrays.toString(cells) + " does not fit the headings " + rows.get(0));
    }
    rows.add(Arrays.stream(cells).map(Table::text).toList());
    return this;
  }

  /** Returns the table as Markdown. */
  @Override
  public String toString() {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(Math.max(widths[i], 3), row.get(i).length()));
    }
    List<String> rule = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      rule.add("-".repeat(widths[i] - 1) + (i == 0 ? "-" : ":"));
    }
    StringBuilder text = new StringBuilder(line(rows.get(0), widths)).append(line(rule, widths));
    rows.stream().skip(1).forEach(row -> text.append(line(row, widths)));
    return text.toString();
  }

  private static String line(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder("|");
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(widths[i] - cells.get(i).length());
      line.append(' ').append(i == 0 ? cells.get(i) + padding : padding + cells.get(i));
      line.append(" |");
    }
    return line.append('\n').toString();
  }

  private static String text(Object cell) {
    return cell instanceof Double value
        ? Figures.format(value)
        : cell.toString().replace("|", "\\|");
  }
}

package dev.duewheel.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * An SVG of panels of horizontal bars, two panels abreast. Each panel has its own linear scale from
 * zero. Bars whose label starts with "Duewheel" stand out.
 */
public final class BarPlot {
  private static final int PANEL_WIDTH = 480;
  private static final int LABEL_WIDTH = 175;
  private static final int BAR_WIDTH = 230;
  private static final int ROW_HEIGHT = 22;
  private static final int HEADING_HEIGHT = 46;
  private static final int MARGIN = 20;

  /** One bar. A value that is not finite is drawn as "n/a". */
  public record Bar(String label, double value) {}

  private record Panel(String title, String unit, List<Bar> bars) {}

  private final String title;
  private final List<Panel> panels = new ArrayList<>();

  /** Starts a plot. */
  public BarPlot(String title) {
    this.title = title;
  }

  /** Adds a panel. The unit should say which way is better: "events/s, more is better". */
  public BarPlot panel(String title, String unit, List<Bar> bars) {
    panels.add(new Panel(title, unit, List.copyOf(bars)));
    return this;
  }

  /** Writes the SVG, and makes its folder if need be. */
  public void write(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    Files.writeString(file, toString());
  }

  /** Returns the SVG. */
  @Override
  public String toString() {
    StringBuilder body = new StringBuilder();
    int top = 3 * MARGIN;
    int bottom = top;
    for (int i = 0; i < panels.size(); i++) {
      top = i % 2 == 0 ? bottom : top;
      bottom = Math.max(bottom, draw(body, panels.get(i), MARGIN + i % 2 * PANEL_WIDTH, top));
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
        role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2933">
        <title>%3$s</title>
        <rect width="%1$d" height="%2$d" fill="#fff"/>
        <text x="%4$d" y="34" font-size="17" font-weight="bold">%3$s</text>
        %5$s</svg>
        """,
        2 * MARGIN + Math.min(2, panels.size()) * PANEL_WIDTH,
        bottom,
        escape(title),
        MARGIN,
        body);
  }

  /** Draws a panel, and returns where the next one below it may start. */
  private static int draw(StringBuilder svg, Panel panel, int left, int top) {
    text(svg, left, top + 14, "font-size=\"14\" font-weight=\"bold\"", panel.title());
    text(svg, left, top + 32, "fill=\"#616e7c\"", panel.unit());
    double max =
        panel.bars().stream().mapToDouble(Bar::value).filter(Double::isFinite).max().orElse(0);
    int axis = left + LABEL_WIDTH;
    int y = top + HEADING_HEIGHT;
    for (Bar bar : panel.bars()) {
      boolean ours = bar.label().startsWith("Duewheel");
      String weight = "font-weight=\"" + (ours ? "bold" : "normal") + "\"";
      int width = bar.value() > 0 ? (int) Math.ceil(Math.min(1, bar.value() / max) * BAR_WIDTH) : 0;
      text(svg, axis - 8, y + 12, weight + " text-anchor=\"end\"", bar.label());
      svg.append(
          String.format(
              Locale.ROOT,
              "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"%s\"/>\n",
              axis,
              y,
              width,
              ours ? "#1864ab" : "#adb5bd"));
      text(svg, axis + width + 6, y + 12, weight, Figures.format(bar.value()));
      y += ROW_HEIGHT;
    }
    return y + MARGIN;
  }

  private static void text(StringBuilder svg, int x, int y, String attributes, String text) {
    svg.append("<text x=\"" + x + "\" y=\"" + y + "\" " + attributes + ">");
    svg.append(escape(text)).append("</text>\n");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}

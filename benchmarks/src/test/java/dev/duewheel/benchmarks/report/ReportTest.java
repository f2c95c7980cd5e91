package dev.duewheel.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.benchmarks.report.BarPlot.Bar;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportTest {
  @Test
  void aTableLinesUpAndRoundsToThreeDigits() {
    assertThat(new Table("Peer", "Rate").row("a|b", 12_345.0).row("c", 0.04561).toString())
        .isEqualTo(
            """
            | Peer |   Rate |
            | ---- | -----: |
            | a\\|b | 12,300 |
            | c    | 0.0456 |
            """);
  }

  @Test
  void barsAreToScaleAndLabelsStayText(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("plots/plot.svg");
    new BarPlot("<a> & b")
        .panel("Speed", "1/s", List.of(new Bar("Duewheel", 4), new Bar("<peer>", 2)))
        .write(file);

    var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
    var bars = svg.getElementsByTagName("rect");
    assertThat(((Element) bars.item(1)).getAttribute("width")).isEqualTo("230");
    assertThat(((Element) bars.item(2)).getAttribute("width")).isEqualTo("115");
    assertThat(svg.getDocumentElement().getTextContent()).contains("<a> & b", "<peer>");
  }
}

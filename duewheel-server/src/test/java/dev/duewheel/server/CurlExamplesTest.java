package dev.duewheel.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.server.config.Setting;
import dev.duewheel.server.fixture.TestServer;
import dev.duewheel.testsupport.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the {@code sh} blocks that call curl on localhost:7420, in order, on a new server for each
 * page. The server has a queue named {@code workers}. Every call must get a 2xx, unless its block
 * has a comment that starts with the status, as {@code # 409}. Calls of {@code bin/duewheel} do
 * nothing.
 */
class CurlExamplesTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```sh\\n(.*?)^ *```");
  private static final Pattern ADDRESS = Pattern.compile("(localhost|127\\.0\\.0\\.1):7420");
  private static final String PRELUDE =
      """
      set -euo pipefail
      curl() { command curl --silent --show-error --noproxy '*' --write-out '%{stderr}status %{http_code}\\n' "$@"; }
      bin/duewheel() { :; }
      """;

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
      return Stream.concat(Stream.of(Path.of("../README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
          .filter(page -> !examples(page).isEmpty())
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theExamplesOfAPageWork(Path page) throws IOException {
    Programs.require("curl");
    Programs.require("jq");
    try (var server = new TestServer(Map.of(Setting.QUEUE, "workers"))) {
      for (String example : examples(page)) {
        String script = ADDRESS.matcher(example).replaceAll(server.server.uri().getAuthority());
        String output =
            Programs.run(
                List.of("bash", "-c", "cd \"$0\"\n" + PRELUDE + script, server.folder.toString()));

        assertThat(
                Pattern.compile("status (\\d{3})\n")
                    .matcher(output)
                    .results()
                    .map(found -> found.group(1)))
            .as("%s\n%s", example, output)
            .isNotEmpty()
            .allMatch(status -> status.startsWith("2") || example.contains("# " + status));
      }
    }
  }

  private static List<String> examples(Path page) {
    try {
      return BLOCK
          .matcher(Files.readString(page))
          .results()
          .map(block -> block.group(1))
          .filter(block -> block.contains("curl ") && ADDRESS.matcher(block).find())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

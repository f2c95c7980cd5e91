package dev.duewheel.server.config;

import dev.duewheel.InvalidInputException;
import dev.duewheel.internal.format.Text;
import dev.duewheel.server.host.SmallFiles;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/** Parses the config file, which is YAML in UTF-8, or in UTF-16 with a byte order mark. */
final class ConfigFile {
  private ConfigFile() {}

  /** Returns the top of the file, unless it holds only comments. */
  static Optional<Section> read(Path file, Map<String, String> environment) {
    String name = file.toString();
    List<String> known =
        Stream.concat(Stream.of(Setting.values()).map(Setting::key), Stream.of("routes")).toList();
    return parse(name, SmallFiles.read("config", file))
        .map(root -> new Section(name, "", root, environment).only(known));
  }

  private static Optional<Node> parse(String name, byte[] bytes) {
    try {
      return new Compose(LoadSettings.builder().build())
          .composeInputStream(new ByteArrayInputStream(bytes));
    } catch (MarkedYamlEngineException e) {
      // Its own message shows the line, and it repeats an alias's name. Either may be a secret.
      String cause =
          Text.oneLine(e.getProblem()).replaceFirst("alias .*", "alias; quote the value");
      String line = e.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse("");
      throw new InvalidInputException(name + line, "is not YAML: " + cause);
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new InvalidInputException(
          name,
          e.getCause() instanceof CharacterCodingException
              ? "is not UTF-8; save it as UTF-8"
              : "is not YAML: " + Text.oneLine(e.getMessage()));
    } catch (StackOverflowError e) {
      throw new InvalidInputException(name, "nests too deeply");
    }
  }
}

package dev.duewheel.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.server.fixture.Client;
import dev.duewheel.testsupport.Programs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  @Test
  void theArchiveServesFromAnyFolderWithoutLoadingABrokersClient(@TempDir Path temporary)
      throws Exception {
    String name = System.getProperty("archive.name");
    Path folder = Files.createDirectory(temporary.resolve("any folder"));
    Programs.run(
        List.of(
            "tar",
            "-xzf",
            Path.of("target", name + ".tar.gz").toAbsolutePath().toString(),
            "-C",
            folder.toString()));
    Path link =
        Files.createSymbolicLink(
            temporary.resolve("duewheel"), folder.resolve(name + "/bin/duewheel"));
    var launch =
        new ProcessBuilder(link.toString(), "serve", "--port", "0").directory(temporary.toFile());
    launch
        .environment()
        .put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=classes.txt");
    Process server = launch.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      String ready = server.inputReader(UTF_8).readLine();
      assertThat(ready).matches("listening on http://127.0.0.1:\\d+");
      Client api = new Client(URI.create(ready.substring("listening on ".length())));
      api.create("a", "'timeout': '1h'").is(201);
      api.get("/openapi.json").is(200);
      api.get("/metrics").is(200);

      server.toHandle().destroy();

      assertThat(server.waitFor()).isZero();
    } finally {
      server.destroyForcibly();
    }
    assertThat(temporary.resolve("duewheel.db")).exists();
    assertThat(Files.readAllLines(temporary.resolve("classes.txt")))
        .anyMatch(line -> line.contains(" org.eclipse.jetty."))
        .noneMatch(
            line -> line.matches(".* (org.apache.kafka|com.rabbitmq|org.apache.rocketmq)\\..*"));
  }
}

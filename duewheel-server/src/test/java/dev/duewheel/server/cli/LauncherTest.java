package dev.duewheel.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/duewheel}, in a copy of the project whose Maven and Java only note their calls. */
class LauncherTest {
  @TempDir private Path folder;

  @Test
  void itBuildsOnceForTwoStartsAndAgainWhenASourceChanges() throws IOException {
    Path root = Files.createDirectory(folder.resolve("a project"));
    for (String script : List.of("bin/duewheel", "duewheel-server/src/dist/bin/duewheel")) {
      write(root.resolve(script), Files.readString(Path.of("..", script)));
    }
    write(folder.resolve("bin/java"), "#!/bin/sh\nshift 4; echo \"java $*\"");
    write(
        folder.resolve("bin/mvn"),
        """
        #!/bin/sh
        echo noise; echo build >>builds; sleep 0.3
        mkdir -p duewheel-server/target; cd duewheel-server/target
        touch duewheel-server.jar core.jar; printf %s "$PWD/core.jar" >classpath.txt
        """);
    List<String> start =
        List.of(
            "bash",
            "-c",
            "PATH=$0/bin:$PATH JAVA_HOME= \"$1/bin/duewheel\" 'a b' 2>/dev/null",
            folder.toString(),
            root.toString());

    CompletableFuture<String> other = CompletableFuture.supplyAsync(() -> Programs.run(start));
    assertThat(List.of(Programs.run(start), other.join())).containsOnly("java a b\n");
    Files.delete(root.resolve("duewheel-server/target/core.jar"));
    Programs.run(start);
    assertThat(root.resolve("builds")).hasContent("build");

    Path source = write(root.resolve("core/src/main/A.java"), "");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
    Programs.run(start);
    assertThat(root.resolve("builds")).hasContent("build\nbuild");
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
  }
}

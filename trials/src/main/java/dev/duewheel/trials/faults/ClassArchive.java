package dev.duewheel.trials.faults;

import dev.duewheel.testsupport.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes restarts cheap: the classes that the first server loads are archived for all later ones.
 */
final class ClassArchive {
  private final Path list;
  private final Path archive;
  private boolean recording;

  ClassArchive(Path folder) {
    list = folder.resolve("classes.txt");
    archive = folder.resolve("classes.jsa");
  }

  /** Returns the JVM option for the next server. Without the archive, a JVM starts as usual. */
  synchronized String option() {
    boolean first = !recording;
    recording = true;
    return first
        ? "-XX:DumpLoadedClassList=" + list
        : Files.exists(archive) ? "-XX:SharedArchiveFile=" + archive : "-Xshare:auto";
  }

  /** Only the jars at the start of the class path can be archived. Under Maven there are none. */
  void write() {
    List<String> jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .takeWhile(entry -> entry.endsWith(".jar"))
            .toList();
    if (jars.isEmpty()) {
      return;
    }
    try {
      // The first server is still writing, so the last line may be half done.
      String classes = Files.readString(list);
      Path whole =
          Files.writeString(
              list.resolveSibling("archived.txt"),
              classes.substring(0, classes.lastIndexOf('\n') + 1));
      Programs.run(
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-Xshare:dump",
              "-XX:+UseSerialGC",
              "-XX:SharedClassListFile=" + whole,
              "-XX:SharedArchiveFile=" + archive,
              "-cp",
              String.join(File.pathSeparator, jars)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

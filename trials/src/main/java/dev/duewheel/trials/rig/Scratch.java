package dev.duewheel.trials.rig;

import dev.duewheel.testsupport.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A temporary folder that every user may enter, since PostgreSQL does not run as root. */
public record Scratch(Path folder) implements AutoCloseable {
  public static Scratch create() throws IOException {
    Path folder = Files.createTempDirectory("duewheel-trial-").toRealPath();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    Scratch scratch = new Scratch(folder);
    Runtime.getRuntime().addShutdownHook(new Thread(scratch::closeAfterInterrupt));
    return scratch;
  }

  @Override
  public void close() {
    Folders.delete(folder);
  }

  /** Other hooks are meanwhile ending the processes and the mount that use it. */
  private void closeAfterInterrupt() {
    for (int attempt = 0; attempt < 10 && Files.exists(folder); attempt++) {
      Time.sleep(1_000);
      try {
        close();
      } catch (UncheckedIOException stillInUse) {
        // The next attempt may find it free.
      }
    }
  }
}

package dev.duewheel.trials.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine;

/** What the trials' commands have in common. */
public final class CommandLines {
  private CommandLines() {}

  /** Runs a picocli command, and returns its exit status. */
  public static int execute(Object command, String... arguments) {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
    return new CommandLine(command).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments);
  }

  /** Makes the folder for one run's files. */
  public static Path newFolder(Path parent, String trial) throws IOException {
    String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
    return Files.createTempDirectory(Files.createDirectories(parent), trial + "-" + time + "-");
  }
}

package dev.duewheel.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * A server that cannot outlive this JVM, even one that is killed: a shell stays beside it, and
 * signals it when the pipe from the JVM closes.
 */
public final class ServerProcess {
  private static final String SUPERVISOR =
      """
      last_signal=$1; shift
      exec 3<&0
      "$@" </dev/null 3<&- &
      server=$!
      # A signal to the whole process group must not end the watch before the server.
      trap '' HUP INT TERM
      (read -r signal <&3; kill -s "${signal:-$last_signal}" "$server") &
      reader=$!
      wait "$server"
      kill -s KILL "$reader" 2>/dev/null
      """;

  private final Process supervisor;
  private final Path log;

  /**
   * Starts the command in the folder of {@code log}, which receives its output.
   *
   * @param lastSignal what stops it at once with all its children, such as {@code KILL}
   */
  public ServerProcess(
      List<String> command, Map<String, String> environment, Path log, String lastSignal) {
    List<String> supervised = new ArrayList<>(List.of("sh", "-c", SUPERVISOR, "sh", lastSignal));
    supervised.addAll(command);
    ProcessBuilder builder =
        new ProcessBuilder(supervised)
            .directory(log.resolveSibling(".").toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().putAll(environment);
    this.log = log;
    try {
      supervisor = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the server is ready. Fails with its log if it ends first. */
  public void awaitReady(BooleanSupplier ready) {
    Await.until(
        "the server that writes " + log + " is ready",
        () -> {
          if (!supervisor.isAlive()) {
            throw new IllegalStateException("The server ended while starting:\n" + log());
          }
          return ready.getAsBoolean();
        });
  }

  /** Sends a signal, such as {@code TERM}, and waits for the server to end. */
  public void stop(String signal) {
    try (OutputStream pipe = supervisor.getOutputStream()) {
      pipe.write((signal + "\n").getBytes(UTF_8));
    } catch (IOException alreadyEnded) {
      // The pipe is closed only once the server has ended or been signalled.
    }
    supervisor.onExit().join();
  }

  /** The server's processes, each before its children. */
  public List<ProcessHandle> processes() {
    return supervisor.descendants().toList();
  }

  /** All that the server has written. */
  public String log() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

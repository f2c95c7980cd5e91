package dev.duewheel.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.Event;
import dev.duewheel.EventType;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One file that all processes append to, so it has their one true order and survives a kill. */
record Journal(Path file) {
  /**
   * An event that a node was sent, or the effect of a command that it was told had succeeded.
   *
   * @param eventId empty for a command
   * @param atMillis by the writer's own clock
   */
  record Entry(
      String node, String key, EventType type, String subtask, String eventId, long atMillis) {
    boolean isVerdict() {
      return type == EventType.DEADLINE_EXPIRED
          || type == EventType.DEADLINE_COMPLETED
          || type == EventType.DEADLINE_CANCELLED;
    }
  }

  void delivered(String node, Event event) {
    append(node, event.key(), event.type().name(), event.subtask().orElse(""), event.id());
  }

  void acknowledged(String node, String key, EventType effect, String subtask) {
    append(node, key, effect.name(), subtask, "");
  }

  List<Entry> deliveries() {
    return entries().filter(entry -> !entry.eventId().isEmpty()).toList();
  }

  List<Entry> acknowledgements() {
    return entries().filter(entry -> entry.eventId().isEmpty()).toList();
  }

  private void append(String... fields) {
    String line = String.join(" ", fields) + " " + System.currentTimeMillis() + "\n";
    // A stream, since an interrupt would close a channel before it wrote.
    try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
      out.write(line.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Stream<Entry> entries() {
    try {
      String text = Files.exists(file) ? Files.readString(file) : "";
      return text.substring(0, text.lastIndexOf('\n') + 1)
          .lines()
          .map(line -> line.split(" ", -1))
          .map(
              f ->
                  new Entry(f[0], f[1], EventType.valueOf(f[2]), f[3], f[4], Long.parseLong(f[5])));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

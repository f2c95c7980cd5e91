package dev.duewheel.trials.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A history as JSON lines, in the order in which the entries were added. */
public final class HistoryFile implements AutoCloseable {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

  private final Writer out;

  public HistoryFile(Path file) throws IOException {
    out = Files.newBufferedWriter(file);
  }

  public static List<Entry> read(Path file) throws IOException {
    try (MappingIterator<Entry> entries = MAPPER.readerFor(Entry.class).readValues(file.toFile())) {
      return entries.readAll();
    }
  }

  public synchronized void add(Entry entry) {
    try {
      out.write(MAPPER.writeValueAsString(entry) + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    out.close();
  }
}

package dev.duewheel.server.dashboard;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.duewheel.server.http.Reply.ItemWriter;
import java.io.IOException;
import java.util.List;

/** Writes a list as a field of a JSON object. */
final class Lists {
  private Lists() {}

  /** Writes an object for each item, of which {@code fields} writes the inside. */
  static <T> void objects(JsonGenerator out, String field, List<T> items, ItemWriter<T> fields)
      throws IOException {
    out.writeArrayFieldStart(field);
    for (T item : items) {
      out.writeStartObject();
      fields.write(out, item);
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  static void texts(JsonGenerator out, String field, List<String> texts) throws IOException {
    out.writeFieldName(field);
    out.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}

package dev.duewheel.server.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.InvalidInputException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cells of one row that are not empty. */
@SuppressWarnings("EnumOrdinal") // Packed rows never outlive the process.
final class Row {
  private static final Column[] COLUMNS = Column.values();

  final long line;
  private final @Nullable String[] cells = new String[COLUMNS.length];

  Row(long line) {
    this.line = line;
  }

  static Row unpack(long line, byte[] bytes) {
    Row row = new Row(line);
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      int column = in.get();
      int length = in.getInt();
      row.cells[column] = new String(bytes, in.position(), length, UTF_8);
      in.position(in.position() + length);
    }
    return row;
  }

  long chars() {
    long chars = 0;
    for (String cell : cells) {
      chars += cell == null ? 0 : cell.length();
    }
    return chars;
  }

  byte[] pack() {
    int size = 0;
    for (String cell : cells) {
      size += cell == null ? 0 : 5 + 3 * cell.length();
    }
    ByteBuffer out = ByteBuffer.allocate(size);
    for (int i = 0; i < cells.length; i++) {
      String cell = cells[i];
      if (cell != null) {
        byte[] bytes = cell.getBytes(UTF_8);
        out.put((byte) i).putInt(bytes.length).put(bytes);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  void put(Column column, String text) {
    if (cells[column.ordinal()] != null) {
      throw new InvalidInputException(column.title, "is given twice");
    }
    cells[column.ordinal()] = text.isEmpty() ? null : text;
  }

  Optional<String> find(Column column) {
    return Optional.ofNullable(cells[column.ordinal()]);
  }

  String get(Column column) {
    String cell = cells[column.ordinal()];
    if (cell == null) {
      throw new InvalidInputException(column.title, "is missing");
    }
    return cell;
  }
}

package dev.duewheel.internal.store;

import dev.duewheel.internal.sql.Loaded;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What came of locking rows by key. A key that is in neither part has no row, or one that another
 * transaction holds.
 *
 * @param unread keys whose rows are too large to take along with the others
 */
public record Locked<T>(Map<String, T> rows, Set<String> unread) {
  static <T> Locked<T> of(Loaded loaded, Function<Object[], T> reader) {
    Map<String, T> rows = new HashMap<>(loaded.rows().size() * 2);
    loaded.rows().forEach(row -> rows.put((String) row[0], reader.apply(row)));
    Set<String> unread = new HashSet<>();
    loaded.leftOver().forEach(row -> unread.add((String) row[0]));
    return new Locked<>(rows, unread);
  }
}

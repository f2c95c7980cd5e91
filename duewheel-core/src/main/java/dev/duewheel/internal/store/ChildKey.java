package dev.duewheel.internal.store;

import java.util.Collection;
import java.util.List;

/** The key of a row that belongs to a deadline: a subtask, or an idempotency key. */
public record ChildKey(String deadline, String id) {
  static List<Object[]> toRows(Collection<ChildKey> keys) {
    return keys.stream().map(key -> new Object[] {key.deadline(), key.id()}).toList();
  }

  static ChildKey of(Object[] row) {
    return new ChildKey((String) row[0], (String) row[1]);
  }
}

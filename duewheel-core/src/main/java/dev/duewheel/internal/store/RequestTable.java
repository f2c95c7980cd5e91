package dev.duewheel.internal.store;

import static dev.duewheel.internal.sql.Table.number;
import static dev.duewheel.internal.sql.Table.text;

import dev.duewheel.internal.sql.Bulk;
import dev.duewheel.internal.sql.Lock;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.sql.Table;
import dev.duewheel.internal.sql.Where;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The idempotency keys of commands that ran. The lock on a deadline guards its keys. */
public record RequestTable(Session session) {
  static final Table TABLE =
      Table.of(
          "request",
          2,
          text("deadline_id"),
          text("id"),
          number("recorded_at"),
          number("fingerprint"));

  /** Returns the fingerprint of the change that each key came with. */
  public Map<ChildKey, Long> select(Collection<ChildKey> keys) {
    Map<ChildKey, Long> found = new HashMap<>();
    for (Object[] row : session.on(TABLE).select(ChildKey.toRows(keys), Lock.GUARDED).rows()) {
      found.put(ChildKey.of(row), (long) row[3]);
    }
    return found;
  }

  public void insert(Map<ChildKey, Long> fingerprints, long nowMillis) {
    List<Object[]> rows = new ArrayList<>(fingerprints.size());
    fingerprints.forEach(
        (key, fingerprint) ->
            rows.add(new Object[] {key.deadline(), key.id(), nowMillis, fingerprint}));
    session.on(TABLE).insert(rows);
  }

  /** Inserts keys from another store, each with the time at which it was first recorded. */
  public void restore(Map<ChildKey, TableScan.RequestRow> requests) {
    List<Object[]> rows = new ArrayList<>(requests.size());
    requests.forEach(
        (key, row) ->
            rows.add(
                new Object[] {
                  key.deadline(), key.id(), row.recordedAtMillis(), row.fingerprint()
                }));
    session.on(TABLE).insert(rows);
  }

  public void deleteOf(Collection<String> deadlines) {
    session.on(TABLE).delete(Bulk.keys(deadlines));
  }

  /** Deletes some of the keys recorded before a time, and returns how many. */
  public int purge(long beforeMillis, int limit) {
    Where where = session.where().and("recorded_at < ?", beforeMillis);
    List<Object[]> old = session.on(TABLE).scan(where, "recorded_at", limit, Lock.SKIP).rows();
    session.on(TABLE).delete(ChildKey.toRows(old.stream().map(ChildKey::of).toList()));
    return old.size();
  }
}

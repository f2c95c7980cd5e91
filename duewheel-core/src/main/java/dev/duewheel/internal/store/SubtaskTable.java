package dev.duewheel.internal.store;

import static dev.duewheel.internal.sql.Table.number;
import static dev.duewheel.internal.sql.Table.text;

import dev.duewheel.Page;
import dev.duewheel.PageRequest;
import dev.duewheel.Subtask;
import dev.duewheel.internal.rules.DeadlineRecord;
import dev.duewheel.internal.rules.SubtaskRecord;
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

/** The subtasks. The lock on a deadline guards its subtasks. */
public record SubtaskTable(Session session) {
  static final Table TABLE =
      Table.of(
          "subtask",
          2,
          text("deadline_id"),
          text("id"),
          number("allowance"),
          number("added_at"),
          number("round_number"),
          number("finished_at"),
          number("late"));

  private static final String CURSOR = "subtasks:t";

  public Map<ChildKey, SubtaskRecord> select(Collection<ChildKey> keys) {
    Map<ChildKey, SubtaskRecord> found = new HashMap<>();
    for (Object[] row : session.on(TABLE).select(ChildKey.toRows(keys), Lock.GUARDED).rows()) {
      found.put(ChildKey.of(row), read(row));
    }
    return found;
  }

  /** Returns the first unfinished subtasks of each deadline, in no set order. */
  public List<ChildKey> unfinished(Collection<String> deadlines, int limit) {
    return session
        .on(TABLE)
        .selectUnder(
            "deadline_id, id",
            row -> new ChildKey(row.text(1), row.text(2)),
            Bulk.keys(deadlines),
            "finished_at < 0 ORDER BY id LIMIT " + limit);
  }

  public Page<Subtask> page(DeadlineRecord deadline, PageRequest page) {
    Object[] after = Tokens.cursor(CURSOR, page);
    Where where =
        session
            .where()
            .and("deadline_id = ? AND id > ?", deadline.key(), after.length == 0 ? "" : after[0]);
    return Tokens.page(
        session.on(TABLE).scan(where, "id", page.limit() + 1, Lock.NONE),
        page.limit(),
        row -> read(row).viewIn(deadline),
        row -> Tokens.write(CURSOR, row[1]));
  }

  public void insert(Map<ChildKey, SubtaskRecord> subtasks) {
    session.on(TABLE).insert(write(subtasks));
  }

  public void update(Map<ChildKey, SubtaskRecord> subtasks) {
    session.on(TABLE).update(write(subtasks));
  }

  public void delete(Collection<ChildKey> keys) {
    session.on(TABLE).delete(ChildKey.toRows(keys));
  }

  static SubtaskRecord read(Object[] row) {
    return new SubtaskRecord(
        (String) row[1],
        (long) row[2],
        (long) row[3],
        (long) row[4],
        (long) row[5],
        (long) row[6] != 0);
  }

  private static List<Object[]> write(Map<ChildKey, SubtaskRecord> subtasks) {
    List<Object[]> rows = new ArrayList<>(subtasks.size());
    subtasks.forEach(
        (key, subtask) ->
            rows.add(
                new Object[] {
                  key.deadline(),
                  key.id(),
                  subtask.allowanceMillis(),
                  subtask.addedAtMillis(),
                  subtask.round(),
                  subtask.finishedAtMillis(),
                  subtask.late() ? 1L : 0L
                }));
    return rows;
  }
}

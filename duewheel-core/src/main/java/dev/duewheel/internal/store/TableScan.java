package dev.duewheel.internal.store;

import dev.duewheel.internal.rules.CalendarRef;
import dev.duewheel.internal.rules.Kind;
import dev.duewheel.internal.rules.ScheduleRecord;
import dev.duewheel.internal.rules.SubtaskRecord;
import dev.duewheel.internal.sql.Loaded;
import dev.duewheel.internal.sql.Lock;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.sql.Table;
import dev.duewheel.internal.sql.Where;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Walks a whole table in the order of its key, and holds one page at a time. */
public final class TableScan<T> {
  private static final int PAGE = 500;

  private final Session session;
  private final Table table;
  private final String condition;
  private final Function<Object[], T> reader;
  private List<Object[]> page = List.of();
  private int next;
  private boolean lastPage;

  /** One version of a calendar. */
  public record CalendarRow(CalendarRef calendar, String definition) {}

  /** One idempotency key of a deadline. */
  public record RequestRow(String id, long recordedAtMillis, long fingerprint) {}

  private TableScan(Session session, Table table, String condition, Function<Object[], T> reader) {
    this.session = session;
    this.table = table;
    this.condition = condition;
    this.reader = reader;
  }

  public static TableScan<CalendarRow> calendars(Session session) {
    return whole(
        session,
        CalendarTable.TABLE,
        row -> new CalendarRow(new CalendarRef((String) row[0], (long) row[1]), (String) row[2]));
  }

  public static TableScan<ScheduleRecord> schedules(Session session) {
    return whole(session, ScheduleTable.TABLE, ScheduleTable::read);
  }

  public static TableScan<DeadlineRow> deadlines(Session session) {
    return whole(session, DeadlineTable.TABLE, DeadlineTable::read);
  }

  public static TableScan<SubtaskRecord> subtasks(Session session) {
    return whole(session, SubtaskTable.TABLE, SubtaskTable::read);
  }

  public static TableScan<RecentEvents> history(Session session) {
    return whole(session, HistoryTable.TABLE, row -> new RecentEvents((byte[]) row[2]));
  }

  public static TableScan<RequestRow> requests(Session session) {
    return whole(
        session,
        RequestTable.TABLE,
        row -> new RequestRow((String) row[1], (long) row[2], (long) row[3]));
  }

  public static TableScan<OutboxRow> deliveries(Session session, Kind kind) {
    // The sum keeps the planner on the primary key.
    return new TableScan<>(
        session, OutboxTable.TABLE, "kind + 0 = " + kind.code(), OutboxTable::read);
  }

  public boolean hasNext() {
    if (next == page.size() && !lastPage) {
      turnPage();
    }
    return next < page.size();
  }

  /** Returns the first column of the row that {@link #hasNext} found. */
  public String nextKey() {
    return (String) page.get(next)[0];
  }

  public T next() {
    return reader.apply(page.get(next++));
  }

  private static <T> TableScan<T> whole(Session session, Table table, Function<Object[], T> read) {
    return new TableScan<>(session, table, "1 = 1", read);
  }

  private void turnPage() {
    List<String> key =
        table.columns().stream().limit(table.keyWidth()).map(Table.Column::name).toList();
    Where where = session.where().and(condition);
    if (!page.isEmpty()) {
      where.andRow(key, ">", Arrays.copyOf(page.get(page.size() - 1), key.size()));
    }
    Loaded loaded = session.on(table).scan(where, String.join(", ", key), PAGE, Lock.NONE);
    page = loaded.rows();
    next = 0;
    lastPage = page.size() < PAGE && loaded.leftOver().isEmpty();
  }
}

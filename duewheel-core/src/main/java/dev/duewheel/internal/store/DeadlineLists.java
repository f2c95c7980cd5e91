package dev.duewheel.internal.store;

import dev.duewheel.Deadline;
import dev.duewheel.DeadlineState;
import dev.duewheel.InvalidInputException;
import dev.duewheel.Page;
import dev.duewheel.internal.rules.Millis;
import dev.duewheel.internal.sql.Lock;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.sql.Where;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Lists deadlines. A page walks one index. If a filter may reject rows, the walk ends after {@link
 * #WINDOW} of them, so that no request reads the whole table; the page then comes out short.
 */
public record DeadlineLists(Session session, DeadlineFilter filter) {
  private static final int WINDOW = 100_000;

  /** In order of time, the rows lie scattered over the table, and each can cost a read. */
  private static final int WINDOW_BY_TIME = 10_000;

  private static final String BY_KEY = "deadlines:t";
  private static final String BY_TIME = "deadlines:nnt";

  public Page<Deadline> page() {
    return filter.inTimeOrder() ? byTime() : byKey();
  }

  private Page<Deadline> byKey() {
    Object[] after = Tokens.cursor(BY_KEY, filter.request());
    DeadlineState state = filter.inState();
    Walk walk =
        new Walk(
            List.of("id"),
            false,
            after,
            where -> restrictToPrefix(where, "id"),
            where -> {
              if (state != null) {
                // The sum keeps the planner on the index of keys.
                where.and("phase + 0 IN (" + codes(state) + ")");
              }
            },
            place -> Tokens.write(BY_KEY, place));
    return read(walk, state != null, filter.request().limit());
  }

  private Page<Deadline> byTime() {
    DeadlineState state = filter.inState();
    if (state == null) {
      throw new InvalidInputException("state", "a list by time needs a state");
    }
    Object[] cursor = Tokens.cursor(BY_TIME, filter.request());
    List<Deadline> items = new ArrayList<>();
    for (Phase phase : Phase.of(state)) {
      if (cursor.length > 0 && (long) cursor[0] > phase.code()) {
        continue;
      }
      if (items.size() == filter.request().limit()) {
        return new Page<>(
            items, Optional.of(Tokens.write(BY_TIME, phase.code(), Millis.NEVER, "")));
      }
      boolean resumes = cursor.length > 0 && (long) cursor[0] == phase.code();
      Object[] after = resumes ? Arrays.copyOfRange(cursor, 1, 3) : new Object[0];
      int limit = filter.request().limit() - items.size();
      Page<Deadline> page = read(walkOf(phase, after), !filter.keyPrefix().isEmpty(), limit);
      items.addAll(page.items());
      if (page.next().isPresent()) {
        return new Page<>(items, page.next());
      }
    }
    return new Page<>(items, Optional.empty());
  }

  private Walk walkOf(Phase phase, Object[] after) {
    return new Walk(
        List.of("wake_at", "id"),
        phase != Phase.RUNNING,
        after,
        where -> {
          where.and("phase = " + phase.code());
          if (phase == Phase.RUNNING) {
            // An open deadline wakes no later than it is due.
            where.and("wake_at < ?", filter.dueBeforeMillis());
          }
        },
        where -> restrictToPrefix(where, "substr(id, 1)"),
        place -> Tokens.write(BY_TIME, phase.code(), place[0], place[1]));
  }

  /**
   * A walk along an index.
   *
   * @param range adds the conditions that the index serves
   * @param sieve adds those that it does not
   */
  private record Walk(
      List<String> columns,
      boolean descending,
      @SuppressWarnings("ArrayRecordComponent") Object[] after,
      Consumer<Where> range,
      Consumer<Where> sieve,
      Function<Object[], String> cursor) {

    Where start(Session session) {
      Where where = session.where();
      range.accept(where);
      return after.length == 0 ? where : where.andRow(columns, descending ? "<" : ">", after);
    }

    String order() {
      return String.join(descending ? " DESC, " : ", ", columns) + (descending ? " DESC" : "");
    }

    Object[] place(long wakeAt, String key) {
      return columns.size() == 1 ? new Object[] {key} : new Object[] {wakeAt, key};
    }
  }

  private Page<Deadline> read(Walk walk, boolean sieves, int limit) {
    Where where = walk.start(session);
    walk.sieve().accept(where);
    String topic = filter.inTopic();
    if (topic != null) {
      where.and("topic = ?", topic);
    }
    boolean byDue = filter.dueBeforeMillis() != Millis.NEVER;
    if (byDue) {
      where.and("due_at < ?", filter.dueBeforeMillis());
    }
    Optional<Object[]> end =
        sieves || byDue || topic != null ? endOfWindow(walk) : Optional.empty();
    end.ifPresent(last -> where.andRow(walk.columns(), walk.descending() ? ">=" : "<=", last));
    Page<Deadline> page =
        Tokens.page(
            session.on(DeadlineTable.TABLE).scan(where, walk.order(), limit + 1, Lock.NONE),
            limit,
            row -> DeadlineTable.read(row).record().view(),
            row -> walk.cursor().apply(walk.place((long) row[2], (String) row[0])));
    return new Page<>(page.items(), page.next().or(() -> end.map(walk.cursor())));
  }

  private Optional<Object[]> endOfWindow(Walk walk) {
    Where where = walk.start(session);
    String sql =
        "SELECT %s, id FROM ${prefix}deadline WHERE %s ORDER BY %s LIMIT 1 OFFSET %s"
            .formatted(
                walk.columns().size() == 1 ? "0" : "wake_at",
                where.sql(),
                walk.order(),
                walk.columns().size() == 1 ? WINDOW : WINDOW_BY_TIME);
    return session
        .query(sql, row -> walk.place(row.number(1), row.text(2)), where.parameters())
        .stream()
        .findFirst();
  }

  /** Takes a range of keys, which needs no wildcards and so no escaping. */
  private void restrictToPrefix(Where where, String key) {
    int[] points = filter.keyPrefix().codePoints().toArray();
    if (points.length > 0) {
      where.and(key + " >= ?", filter.keyPrefix());
    }
    for (int last = points.length - 1; last >= 0; last--) {
      if (points[last] < Character.MAX_CODE_POINT) {
        int next = points[last] + 1;
        points[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
        where.and(key + " < ?", new String(points, 0, last + 1));
        return;
      }
    }
  }

  private static String codes(DeadlineState state) {
    return Phase.of(state).stream()
        .map(phase -> Long.toString(phase.code()))
        .collect(Collectors.joining(", "));
  }
}

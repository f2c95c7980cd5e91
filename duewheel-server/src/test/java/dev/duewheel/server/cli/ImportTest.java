package dev.duewheel.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.duewheel.Deadline;
import dev.duewheel.DeadlineState;
import dev.duewheel.Delivery;
import dev.duewheel.DeliveryState;
import dev.duewheel.Duewheel;
import dev.duewheel.DuewheelBuilder;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.ExtendMode;
import dev.duewheel.NewDeadline;
import dev.duewheel.PageRequest;
import dev.duewheel.Route;
import dev.duewheel.Subtask;
import dev.duewheel.WorkCalendar;
import dev.duewheel.testsupport.Await;
import dev.duewheel.testsupport.ChildJvm;
import dev.duewheel.testsupport.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  private static final String TASKS =
      """
      id,task_key,delay,time_unit,start_time,biz_status,remark
      1,running,2,HOURS,2231-05-01 09:00:00,0,"a, b"
      2,overdue,10,MINUTES,2021-05-01 09:00:00,0,NULL
      3,done-in-time,10,MINUTES,2021-05-01 09:00:00,0,
      4,closed,10,MINUTES,2021-05-01 09:00:00,1,
      5,timed-out,10,MINUTES,2021-05-01 09:00:00,2,
      """;
  private static final String CHILDREN =
      """
      id,task_id,delay,time_unit,is_finished,is_used
      11,1,30,MINUTES,0,1
      12,1,1200,SECONDS,1,1
      13,1,5,MINUTES,0,0
      14,1,1,DAYS,1,0
      21,2,5,MINUTES,0,1
      22,2,3,MINUTES,0,0
      23,2,1,HOURS,1,0
      31,3,5,MINUTES,1,0
      41,4,5,MINUTES,0,0
      """;

  @TempDir Path folder;

  @Test
  void aLegacyTableKeepsItsTimeoutsInFlight() throws IOException {
    assertThat(importLegacy(TASKS).ok())
        .contains("5 deadlines (1 open, 2 expired, 2 completed), 9 subtasks, 2 undelivered events");

    try (Duewheel wheel = engine().route(Route.toQueue("q")).start()) {
      Deadline running = wheel.deadline("running").get();
      assertThat(running.dueAt()).isEqualTo("2231-05-01T03:50:00Z");
      assertThat(running.expiresAt()).isEqualTo("2231-05-01T03:55:00Z");
      assertThat(wheel.deadline("running").subtasks(PageRequest.FIRST).items())
          .extracting(Subtask::key, Subtask::granted, each -> each.finishedAt().isPresent())
          .containsExactly(
              tuple("11", true, false),
              tuple("12", true, true),
              tuple("13", false, false),
              tuple("14", false, true));
      assertThat(wheel.deadline("running").reopenSubtask("12").expiresAt())
          .isEqualTo(running.expiresAt());
      assertThat(wheel.deadline("timed-out").get().state()).isEqualTo(DeadlineState.EXPIRED);
      assertThat(pending(wheel))
          .extracting(Event::key, Event::type, each -> each.time().toString(), Event::unfinished)
          .containsExactlyInAnyOrder(
              tuple(
                  "overdue",
                  EventType.DEADLINE_EXPIRED,
                  "2021-05-01T01:18:00Z",
                  List.of("21", "22")),
              tuple(
                  "done-in-time", EventType.DEADLINE_COMPLETED, "2021-05-01T01:10:00Z", List.of()));
    }
  }

  @Test
  void runningItAgainUndoesNoChangeAndRepeatsNoEvent() throws IOException {
    importLegacy(TASKS).ok();
    try (Duewheel wheel = engine().start()) {
      wheel.deadline("running").cancel();
      wheel.create(NewDeadline.of("closed").timeout(Duration.ofDays(1)).replace(true));
    }
    List<String> before = records();

    assertThat(importLegacy(TASKS).ok())
        .contains("imported 0 deadlines", "4 already in the store, 1 replaced in the store");
    assertThat(records()).isEqualTo(before);
  }

  @Test
  void aRowThatDiffersFromTheStoredOneIsAFaultUnlessItIsToBeKept() throws IOException {
    importLegacy(TASKS).ok();
    String later = TASKS.replace("09:00:00,0,\"", "09:00:00,1,\"") + "6,new,1,d,2231/5/1 9:00,0,\n";

    assertThat(importLegacy(later).failed(2))
        .contains("line 2: the store has \"running\" with other values", "nothing was imported");
    assertThat(importLegacy(later, "--keep-existing").ok())
        .contains("imported 1 deadline (1 open)", "1 in the store with other values");
  }

  @Test
  void theContractsFieldsMakeTheDeadlineThatACreateWould() throws IOException {
    try (Duewheel wheel = engine().start()) {
      WorkCalendar.Builder office = WorkCalendar.builder(ZoneOffset.UTC);
      wheel.calendars().put("office", office.hours(DayOfWeek.MONDAY, "09:00-17:00").build());
    }
    String json =
        """
        {"key":"订单/1","topic":"t","timeout":"2h","startedAt":"2231-05-01T09:00:00+08:00",\
        "payload":{"n": 12345678901234567890.10},"extend":"when_added","maxTimeout":"3h",\
        "completeWhenDone":true,"reminders":["10m","1h"],"escalations":["1d"],"calendar":"office",\
        "subtasks":[{"key":"a","allowance":"30m"},{"key":"b"}]}
        """;
    String csv =
        """
        Key,Topic,Timeout,started_at,payload,extend,Max Timeout,complete-when-done,\
        reminders,escalations,calendar
        订单/1,t,PT2H,2231-05-01 01:00Z,"{""n"": 12345678901234567890.10}",WHEN_ADDED,3h,TRUE,\
        1h 10m,1d,office
        """;
    Path subtasks = file("subtasks.csv", "deadline,key,allowance\n订单/1,b,\n订单/1,a,30m\n");

    assertThat(run(file("d.jsonl", json)).ok()).contains("1 deadline (1 open), 2 subtasks");
    assertThat(run(file("d.csv", csv), "--subtasks", subtasks).ok()).contains("1 already in");
    NewDeadline same =
        NewDeadline.of("订单/1")
            .topic("t")
            .timeout(Duration.ofHours(2))
            .startedAt(Instant.parse("2231-05-01T01:00:00Z"))
            .payload("{\"n\": 12345678901234567890.10}")
            .extend(ExtendMode.WHEN_ADDED)
            .maxTimeout(Duration.ofHours(3))
            .completeWhenDone(true)
            .reminders(Duration.ofMinutes(10), Duration.ofHours(1))
            .escalations(Duration.ofDays(1))
            .calendar("office")
            .subtask("a", Duration.ofMinutes(30))
            .subtask("b");
    try (Duewheel wheel = engine().start()) {
      Deadline imported = wheel.deadline("订单/1").get();
      assertThat(imported.dueAt()).isEqualTo("2231-05-02T11:30:00Z");
      assertThat(wheel.create(same)).isEqualTo(imported);
    }
  }

  @Test
  void everyBadRowIsReportedByLineAndNoStoreIsMade() throws IOException {
    Path rows =
        file(
            "rows.csv",
            """
            Deadlines of May

            key,timeout,dueAt,payload,calendar
            good,1h,,"{
            }",
            bare,30,,,
            good,2h,,,
            local,,2231-05-01 09:00,,
            two-ways,,01/02/2231 09:00Z,,
            text,1h,,hello,
            ,1h,,,
            lost,1h,,,office
            comma,1h,,{},,7
            1.23457E+18,1h,,,
            "open,1h,,,
            """);
    Path subtasks = file("s.csv", "deadline,key\ngood,a\nnobody,a\ngood,a\n");

    assertThat(run(rows, "--subtasks", subtasks).failed(2))
        .containsSubsequence(
            "rows.csv: line 6: timeout: \"30\" has no unit",
            "line 7: key: \"good\" is on line 4 too",
            "line 8: dueAt: \"2231-05-01 09:00\" has no offset",
            "--zone",
            "line 9: dueAt: \"01/02/2231 09:00Z\" can be 2231-02-01",
            "or 2231-01-02",
            "line 10: payload: \"hello\" is not JSON",
            "line 11: key: is missing",
            "line 12: calendar: there is no calendar \"office\"",
            "line 13: cell 6: \"7\" is under no column",
            "line 14: key: \"1.23457E+18\" is a number that a spreadsheet has rounded",
            "line 15: a quote is left open",
            "s.csv: line 3: deadline: no row has the key \"nobody\"",
            "s.csv: line 4: key: \"a\" is on line 2 too",
            "12 faults; nothing was imported");
    assertThat(folder.resolve("d.db")).doesNotExist();
  }

  @Test
  void aMisspeltColumnIsNeverPassedOver() throws IOException {
    Path rows = file("rows.csv", "key,timeout,remindrs\na,1h,5m\n");
    assertThat(run(rows).failed(2)).contains("did you mean \"reminders\"?");
    assertThat(run(rows, "--ignore-column", "remindrs").ok()).contains("imported 1 deadline");
    assertThat(importLegacy(TASKS.replace("biz_status", "biz_state")).failed(2))
        .contains("it lacks biz_status");
  }

  @Test
  void twoTasksWithOneIdWouldShareTheirChildren() throws IOException {
    assertThat(importLegacy(TASKS.replace("5,timed-out", "1,timed-out")).failed(2))
        .contains("line 6: id: \"1\" is on line 2 too");
  }

  @Test
  void aDryRunCountsAndChangesNothing() throws IOException {
    Shell run = importLegacy(TASKS, "--dry-run", "--progress");
    assertThat(run.ok()).contains("would import 5 deadlines (1 open, 2 expired, 2 completed)");
    assertThat(run.err()).contains("checking", "#] 100%", "biz_status 1 counts as completed");
    assertThat(folder.resolve("d.db")).doesNotExist();
  }

  @Test
  void aRunningServersFileIsLeftAlone() throws IOException {
    try (Duewheel wheel = engine().start()) {
      assertThat(importLegacy(TASKS).failed(1)).contains("already in use");
    }
  }

  @Test
  void anImportThatWasKilledHalfWayGoesOn() throws IOException, SQLException {
    String url = Database.POSTGRESQL.freshUrl();
    StringBuilder rows = new StringBuilder("key,dueAt,subtasks\n");
    for (int i = 0; i < 4_500; i++) {
      rows.append("k%04d,2021-01-01T00:00Z,\"[{\"\"key\"\":\"\"a\"\"}]\"\n".formatted(i));
    }
    Path file = file("rows.csv", rows.toString());
    assertThat(Shell.run("import", file, "--db", url, "--dry-run").ok()).contains("4,500");
    assertThat(Shell.run("export", "--db", url).failed(2)).contains("there is no store");
    Shell.run("import", file("none.csv", "key,timeout\n"), "--db", url).ok();

    try (Connection database = DriverManager.getConnection(url);
        Statement sql = database.createStatement()) {
      // The import stalls where it has written the last deadline, and not yet its event.
      sql.execute(
          """
          CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
            SET lock_timeout = 0 AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NEW; END';
          CREATE TRIGGER stall BEFORE INSERT ON duewheel_outbox FOR EACH ROW
            WHEN (NEW.subject = 'k4499') EXECUTE FUNCTION stall();
          SELECT pg_advisory_lock(7)""");
      try (ChildJvm child = ChildJvm.start(Main.class, "import", file.toString(), "--db", url)) {
        Await.until("it stalls", () -> count(sql, "pg_locks WHERE objid = 7 AND NOT granted") == 1);
        child.kill();
      }
      sql.execute("SELECT pg_advisory_unlock(7); DROP TRIGGER stall ON duewheel_outbox");
      assertThat(count(sql, "duewheel_deadline")).isBetween(1L, 4_499L);

      assertThat(Shell.run("import", file, "--db", url).ok()).contains("already in the store");
      for (String table : List.of("deadline", "subtask", "outbox")) {
        assertThat(count(sql, "duewheel_" + table)).as(table).isEqualTo(4_500);
      }
    }
  }

  private static long count(Statement sql, String from) {
    try (ResultSet result = sql.executeQuery("SELECT count(*) FROM " + from)) {
      result.next();
      return result.getLong(1);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static List<Event> pending(Duewheel wheel) {
    return wheel.deliveries().list(DeliveryState.PENDING, PageRequest.FIRST).items().stream()
        .map(Delivery::event)
        .toList();
  }

  private List<String> records() {
    return Shell.run("export", "--db", folder.resolve("d.db")).ok().lines().skip(1).toList();
  }

  private DuewheelBuilder engine() {
    return Duewheel.builder().sqlite(folder.resolve("d.db"));
  }

  private Shell importLegacy(String tasks, Object... more) throws IOException {
    Stream<Object> usual =
        Stream.of(
            file("tasks.csv", tasks),
            "--subtasks=" + file("children.csv", CHILDREN),
            "--zone=Asia/Shanghai",
            "--status=2=expired");
    return run(Stream.concat(usual, Stream.of(more)).toArray());
  }

  private Shell run(Object... arguments) {
    Stream<Object> command = Stream.of("import", "--db", folder.resolve("d.db"));
    return Shell.run(Stream.concat(command, Stream.of(arguments)).toArray());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}

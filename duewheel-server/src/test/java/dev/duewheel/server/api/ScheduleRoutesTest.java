package dev.duewheel.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.server.config.Setting;
import dev.duewheel.server.fixture.Answer;
import dev.duewheel.server.fixture.Client;
import dev.duewheel.server.fixture.TestServer;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScheduleRoutesTest {
  private static final String DAILY = "/v1/schedules/a%2Fb";

  @AutoClose private final TestServer server = new TestServer(Map.of(Setting.QUEUE, "q"));
  private final Client api = server.api;

  @Test
  void aScheduleIsStoredFiredPausedAndDeleted() {
    String daily =
        "{'cron': '0 18 * * *', 'zone': 'Asia/Shanghai', 'topic': 't', 'payload': [1], 'misfire': 'all'}";
    assertThat(api.put(DAILY, daily).is(200).at("/nextAt")).isEqualTo("2031-01-06T10:00:00.000Z");
    assertThat(api.put(DAILY, daily).at("/version")).isEqualTo("1");
    assertThat(api.get("/v1/schedules").each("/key")).containsExactly("a/b");

    server.advance("1h");

    assertThat(api.post("/v1/queues/q/lease").each("/event/time"))
        .containsExactly("2031-01-06T10:00:00.000Z");
    assertThat(api.post(DAILY + "/pause").at("/paused")).isEqualTo("true");
    api.post(DAILY + "/trigger").is(200);
    assertThat(api.get("/v1/deliveries?state=pending").each("/event/type"))
        .containsExactly("schedule.fired", "schedule.fired");
    assertThat(api.post(DAILY + "/resume").at("/nextAt")).isEqualTo("2031-01-07T10:00:00.000Z");
    api.delete(DAILY).is(204);
    api.get(DAILY).isProblem(404, "schedule");
  }

  @Test
  void aBadScheduleLeavesTheStoredOne() {
    api.put(
        DAILY,
        "{'every': '1h', 'startAt': '2031-02-01T00:00:00Z', 'endAt': '2031-03-01T00:00:00Z', 'misfireAfter': '5s'}");

    api.put(DAILY, "{'cron': '0 0 30 2 *'}").isProblem(400, "never");
    api.put(DAILY, "{'cron': '0 0 9 ? * 2'}").isProblem(400, "Spring", "Quartz");
    api.put(DAILY, "{'cron': '0 0 * * *', 'zone': 'Mars/Olympus'}").isProblem(400, "zone");

    assertThat(api.get(DAILY).text())
        .contains("\"every\":\"PT1H\"", "2031-02-01", "2031-03-01", "PT5S");
  }

  @Test
  void aPreviewStoresNothing() {
    Answer preview =
        api.post(
            "/v1/previews/schedule",
            "{'cron': '0 30 2 * * ?', 'dialect': 'quartz', 'zone': 'Europe/Berlin', 'after': '2031-03-29T12:00:00Z', 'count': 2}");

    assertThat(preview.text())
        .contains("[\"2031-03-30T01:00:00.000Z\",\"2031-03-31T00:30:00.000Z\"]");
    assertThat(api.get("/v1/schedules").each("/key")).isEmpty();
  }

  @Test
  void aDeadlineCountsTheWorkingTimeOfItsCalendar() {
    String office = "/v1/calendars/office";
    String file =
        """
        BEGIN:VCALENDAR
        VERSION:2.0
        BEGIN:VEVENT
        UID:1
        DTSTART;VALUE=DATE:20310107
        DTEND;VALUE=DATE:20310108
        END:VEVENT
        END:VCALENDAR
        """;
    api.send("POST", office + "/holidays", file).isProblem(404, "calendar");
    api.put(office, "{'zone': 'UTC', 'hours': {'mon': ['09:00-17:00'], 'tue': ['09:00-17:00']}}")
        .is(200);

    assertThat(api.send("POST", office + "/holidays", file).at("/holidays/0"))
        .isEqualTo("2031-01-07");
    api.send("POST", office + "/holidays", "hello").is(400);
    api.put(office, "{'zone': 'UTC', 'hours': {}}").isProblem(400, "working time");

    assertThat(api.get(office).at("/version")).isEqualTo("2");
    assertThat(api.get("/v1/calendars").each("/name")).containsExactly("office");
    assertThat(api.create("a", "'timeout': '9h', 'calendar': 'office'").at("/dueAt"))
        .isEqualTo("2031-01-13T10:00:00.000Z");
  }
}

package dev.duewheel.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.duewheel.Schedule;
import java.io.IOException;
import java.time.ZoneId;

/** Writes a schedule. */
public final class ScheduleJson {
  private ScheduleJson() {}

  /** Writes the fields into an object that the caller opens and closes. */
  public static void writeFields(JsonGenerator out, Schedule schedule) throws IOException {
    out.writeStringField("key", schedule.key());
    out.writeStringField("topic", schedule.topic());
    out.writeNumberField("version", schedule.version());
    out.writeStringField("cron", schedule.cron().orElse(null));
    out.writeStringField("zone", schedule.zone().map(ZoneId::getId).orElse(null));
    Json.name(out, "dialect", schedule.dialect().orElse(null));
    Json.duration(out, "every", schedule.every().orElse(null));
    Json.instant(out, "startAt", schedule.startAt().orElse(null));
    Json.instant(out, "endAt", schedule.endAt().orElse(null));
    Json.name(out, "misfire", schedule.misfire());
    Json.duration(out, "misfireAfter", schedule.misfireAfter());
    out.writeBooleanField("paused", schedule.paused());
    Json.instant(out, "nextAt", schedule.nextAt().orElse(null));
    Json.payload(out, schedule.payload());
  }
}

package dev.duewheel.model;

import static java.time.Duration.ofHours;

import dev.duewheel.Duewheel;
import dev.duewheel.Misfire;
import dev.duewheel.NewSchedule;
import dev.duewheel.NotFoundException;
import dev.duewheel.Schedules;

/**
 * A command on a schedule. A cron plan fires at each hour of the day that {@code every} divides.
 */
public record ScheduleStep(
    Verb verb, String key, boolean cron, int every, Misfire misfire, int misfireAfter) {
  /** What it does. */
  public enum Verb {
    PUT,
    PAUSE,
    RESUME,
    TRIGGER,
    DELETE
  }

  /** Returns the outcome in the words of {@link Model#run(ScheduleStep)}. */
  public String runOn(Duewheel wheel) {
    Schedules schedules = wheel.schedules();
    try {
      return switch (verb) {
        case PUT -> Facts.of(schedules.put(request()));
        case PAUSE -> Facts.of(schedules.pause(key));
        case RESUME -> Facts.of(schedules.resume(key));
        case TRIGGER -> Facts.of(schedules.trigger(key));
        case DELETE -> {
          schedules.delete(key);
          yield "deleted";
        }
      };
    } catch (NotFoundException e) {
      return Facts.NOT_FOUND;
    }
  }

  private NewSchedule request() {
    NewSchedule schedule = NewSchedule.of(key).misfire(misfire).misfireAfter(ofHours(misfireAfter));
    return cron ? schedule.cron("0 */" + every + " * * *") : schedule.every(ofHours(every));
  }
}

package dev.duewheel.contract;

import static dev.duewheel.model.Ticks.HOURS;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.Result;
import dev.duewheel.model.Expected;
import dev.duewheel.model.Facts;
import dev.duewheel.model.Model;
import dev.duewheel.model.Office;
import dev.duewheel.model.ScheduleStep;
import dev.duewheel.model.Step;
import dev.duewheel.model.Steps;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the engine against a naive model of the rules, with restarts and downtime at random. */
abstract class ModelContract extends Story {
  private static final int STEPS = Integer.getInteger("duewheel.model.steps", 250);

  private final Model model = new Model();
  private final Facts facts = new Facts(HOURS);
  private long hour;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theEngineAgreesWithTheModel(long seed) {
    restartWith(
        builder -> builder.retention(ofDays(36_500)).route(recorder().types(EventType.values())));
    wheel.calendars().put(Office.NAME, Office.CALENDAR);
    Random random = new Random(seed);
    Steps steps = new Steps(random, HOURS, 1);
    for (int step = 0; step < STEPS; step++) {
      int choice = random.nextInt(100);
      if (choice < 4) {
        stayDown(random.nextInt(30));
      } else if (choice < 35) {
        stayUp(1 + random.nextInt(4));
      } else if (choice < 42) {
        ScheduleStep change = steps.nextOfSchedule();
        assertThat(change.runOn(wheel, HOURS))
            .as("step %s: %s", step, change)
            .isEqualTo(model.run(change, hour));
      } else {
        // Commands that share a transaction must see each other as if they did not.
        List<Step> batch =
            Stream.generate(() -> steps.next(model, "d" + random.nextInt(5), hour))
                .limit(1 + random.nextInt(5))
                .toList();
        List<Result> results =
            wheel.executeAll(batch.stream().map(each -> each.command(HOURS)).toList());
        assertThat(results.stream().map(facts::of))
            .as("step %s: %s", step, batch)
            .containsExactlyElementsOf(batch.stream().map(each -> model.run(each, hour)).toList());
      }
    }
    settle();
    assertThat(model.keys()).containsAll(pushed.stream().map(Event::key).toList());
    for (String key : model.keys()) {
      assertThat(pushed.stream().filter(event -> event.key().equals(key)).map(facts::of))
          .containsExactlyElementsOf(model.eventsOf(key).stream().map(Expected::facts).toList());
    }
    model
        .subtasks()
        .forEach(
            (key, expected) ->
                assertThat(all(3, wheel.deadline(key)::subtasks).stream().map(facts::of))
                    .containsExactlyElementsOf(expected));
  }

  private void stayDown(int hours) {
    stop();
    hour += hours;
    model.seeAll(hour);
    clock.set(HOURS.instant(hour));
    start();
    settle();
  }

  private void stayUp(int hours) {
    for (int i = 0; i < hours; i++) {
      model.seeAll(++hour);
    }
    clock.advance(ofHours(hours));
  }
}

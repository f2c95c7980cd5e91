package dev.duewheel.contract;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.EventType;
import dev.duewheel.Result;
import dev.duewheel.model.Facts;
import dev.duewheel.model.Hours;
import dev.duewheel.model.Model;
import dev.duewheel.model.ScheduleStep;
import dev.duewheel.model.Step;
import dev.duewheel.model.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the engine against a naive model of the rules, with restarts and downtime at random. */
abstract class ModelContract extends Story {
  private static final int STEPS = Integer.getInteger("duewheel.model.steps", 250);

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theEngineAgreesWithTheModel(long seed) {
    restartWith(
        builder -> builder.retention(ofDays(36_500)).route(recorder().types(EventType.values())));
    wheel.calendars().put(Hours.CALENDAR, Hours.OFFICE);
    Random random = new Random(seed);
    Model model = new Model();
    Steps steps = new Steps(random, 5);
    for (int step = 0; step < STEPS; step++) {
      int choice = random.nextInt(100);
      if (choice < 4) {
        stop();
        model.pass(random.nextInt(30), false);
        clock.set(Hours.instant(model.now()));
        start();
        settle();
      } else if (choice < 35) {
        int hours = 1 + random.nextInt(4);
        model.pass(hours, true);
        clock.advance(ofHours(hours));
      } else if (choice < 42) {
        ScheduleStep change = steps.nextOfSchedule();
        assertThat(change.runOn(wheel))
            .as("step %s: %s", step, change)
            .isEqualTo(model.run(change));
      } else {
        // Commands that share a transaction must see each other as if they did not.
        List<Step> batch =
            Stream.generate(() -> steps.next(model)).limit(1 + random.nextInt(5)).toList();
        List<Result> results = wheel.executeAll(batch.stream().map(Step::command).toList());
        assertThat(results.stream().map(Facts::of))
            .as("step %s: %s", step, batch)
            .containsExactlyElementsOf(batch.stream().map(model::run).toList());
      }
    }
    settle();
    Map<String, List<String>> events = new TreeMap<>();
    pushed.forEach(
        event ->
            events.computeIfAbsent(event.key(), key -> new ArrayList<>()).add(Facts.of(event)));
    assertThat(events.keySet()).isEqualTo(model.events().keySet());
    model
        .events()
        .forEach(
            (key, expected) -> assertThat(events.get(key)).containsExactlyElementsOf(expected));
    model
        .subtasks()
        .forEach(
            (key, expected) ->
                assertThat(all(3, wheel.deadline(key)::subtasks).stream().map(Facts::of))
                    .containsExactlyElementsOf(expected));
  }
}

package dev.duewheel.contract;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.duewheel.Deadline;
import dev.duewheel.DeadlineQuery;
import dev.duewheel.DeadlineState;
import dev.duewheel.Event;
import dev.duewheel.InvalidInputException;
import dev.duewheel.NewDeadline;
import dev.duewheel.PageRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Lists and counts. */
abstract class ListContract extends Story {
  private List<String> keys(DeadlineQuery query) {
    return all(2, page -> wheel.list(query.page(page))).stream().map(Deadline::key).toList();
  }

  @Test
  void keysAreExactAndAPrefixHasNoWildcards() {
    List<String> keys =
        List.of(
            "50%",
            "50%off", "50_", "500", "FOO", "a+b", "a/b", "e", "foo", "foo ", "é", "订单", "\uFFFD",
            "😀");
    createAll(keys.size(), i -> NewDeadline.of(keys.get(i)).timeout(ofSeconds(10)));
    assertThat(keys(DeadlineQuery.all()))
        .containsExactlyInAnyOrderElementsOf(keys)
        .endsWith("\uFFFD", "😀");
    assertThat(keys(DeadlineQuery.all().prefix("50%"))).containsExactly("50%", "50%off");
    assertThat(keys(DeadlineQuery.all().prefix("50_"))).containsExactly("50_");
    assertThat(keys(DeadlineQuery.all().prefix("foo"))).containsExactly("foo", "foo ");
    assertThat(keys(DeadlineQuery.all().state(DeadlineState.OPEN).byTime().prefix("订")))
        .containsExactly("订单");
  }

  @Test
  void theLongestKeyFitsEveryTable() {
    String key = "😀".repeat(255);
    wheel.create(NewDeadline.of(key).topic(key).timeout(ofSeconds(1)).subtask(key));
    wheel.deadline(key).extend(ofSeconds(1), key);
    at(2);
    assertThat(pushed)
        .extracting(Event::key, Event::unfinished)
        .containsExactly(tuple(key, List.of(key)));
  }

  @Test
  void filtersCombine() {
    createAll(
        10,
        i -> NewDeadline.of("k" + i).topic(i % 2 == 0 ? "even" : "odd").timeout(ofSeconds(10 - i)));
    at(3);
    DeadlineQuery open = DeadlineQuery.all().state(DeadlineState.OPEN);
    assertThat(keys(open.topic("even").dueBefore(second(8)))).containsExactly("k4", "k6");
    assertThat(keys(open.topic("odd").byTime())).containsExactly("k5", "k3", "k1");
    assertThat(wheel.monitor().countDeadlines(DeadlineState.OPEN, 100)).isEqualTo(7);
    assertThat(wheel.monitor().countDeadlines(DeadlineState.OPEN, 5)).isEqualTo(5);
    assertThat(wheel.monitor().countDue(second(4), second(6), 100)).isEqualTo(2);
  }

  @Test
  void expiredDeadlinesAreListedWhetherOrNotTheyStillEscalate() {
    createAll(2, i -> NewDeadline.of("loud" + i).timeout(ofSeconds(1 + i)).escalations(ofHours(1)));
    createAll(3, i -> NewDeadline.of("quiet" + i).timeout(ofSeconds(1 + i)));
    at(5);
    assertThat(keys(DeadlineQuery.all().state(DeadlineState.EXPIRED).byTime()))
        .containsExactly("loud1", "loud0", "quiet2", "quiet1", "quiet0");
    assertThat(wheel.monitor().countDeadlines(DeadlineState.EXPIRED, 100)).isEqualTo(5);
  }

  @Test
  void aCursorFromElsewhereIsRefused() {
    wheel.create(withAandB());
    String ofSubtasks = deadline().subtasks(PageRequest.first(1)).next().orElseThrow();
    for (String cursor : List.of(ofSubtasks, "", "%%%", "AAAA")) {
      assertThatThrownBy(
              () -> wheel.list(DeadlineQuery.all().page(PageRequest.FIRST.after(cursor))))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageStartingWith("cursor: ");
    }
  }
}

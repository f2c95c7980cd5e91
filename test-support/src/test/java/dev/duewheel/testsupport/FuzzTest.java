package dev.duewheel.testsupport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Each fault that the fuzz tests promise to find is planted in a parser of numbers. */
class FuzzTest {
  private final Fuzz<String> fuzz = Fuzz.text("12", "345").refusal(Fuzz.Refused.class, "n");

  @Test
  void anotherExceptionFailsWithTheSeedAndTheInput() {
    assertThatThrownBy(() -> fuzz.run(Integer::parseInt, (text, number) -> {}))
        .hasMessageContainingAll("-Dfuzz.seed=", ", on <")
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void aRefusalMustNameItsFieldAndFitOneLine() {
    assertThatThrownBy(() -> fuzz.run(text -> parse(text, "bad"), (text, number) -> {}))
        .hasMessageContaining("names no field");
    assertThatThrownBy(() -> fuzz.run(text -> parse(text, "n: <" + text), (text, number) -> {}))
        .hasMessageContaining("not one short line");
  }

  @Test
  void aWrongValueFails() {
    assertThatThrownBy(
            () ->
                fuzz.run(
                    text -> (int) parse(text, "n: bad"),
                    (text, number) -> assertThat((long) number).isEqualTo(Long.parseLong(text))))
        .hasMessageContaining("It fails");
  }

  @Test
  void aHangFails() {
    fuzz.patience(Duration.ofMillis(50));

    assertThatThrownBy(() -> fuzz.run(text -> text, (text, same) -> new CountDownLatch(1).await()))
        .hasMessageContaining("It hangs");
  }

  private static long parse(String text, String refusal) {
    if (!text.matches("\\d{1,18}")) {
      throw new Fuzz.Refused(refusal);
    }
    return Long.parseLong(text);
  }
}

package dev.duewheel.examples.orders;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.Duewheel;
import dev.duewheel.testing.ManualClock;
import dev.duewheel.testsupport.ChildJvm;
import dev.duewheel.testsupport.DocPage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckoutTest {
  @TempDir Path folder;
  final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
  final List<String> notices = new CopyOnWriteArrayList<>();

  Checkout start() {
    return new Checkout(
        Duewheel.builder().sqlite(folder.resolve("test.db")).clock(clock), notices::add);
  }

  @Test
  void anUnpaidOrderIsCancelledAfterThirtyDays() {
    try (Checkout checkout = start()) {
      checkout.place("lamp", ofDays(30));

      clock.advance(ofDays(30).minusMillis(1));
      assertThat(notices).containsExactly("please pay lamp");

      clock.advance(ofMillis(1));
      assertThat(notices).containsExactly("please pay lamp", "cancelled lamp");
      assertThat(checkout.pay("lamp")).isFalse();
    }
  }

  @Test
  void anOrderThatFellDueWhileNothingRanIsCancelledAtTheNextStart() {
    try (Checkout checkout = start()) {
      checkout.place("lamp", ofDays(30));
    }
    clock.advance(ofDays(45));

    try (Checkout checkout = start()) {
      clock.advance(ofMillis(0));
      assertThat(notices).contains("cancelled lamp");
    }
  }

  @Test
  void theProgramTellsItsStoryOnTheRealClock() {
    try (ChildJvm program = ChildJvm.start(Main.class, folder.resolve("orders.db").toString())) {
      assertThat(program.awaitExit()).isZero();
      assertThat(program.lines())
          .map(line -> line.replaceAll("-\\d+$", ""))
          .containsSubsequence("cancelled lamp", "refunded lamp")
          .contains("paid book", "please pay lamp")
          .doesNotContain("cancelled book");
    }
  }

  @Test
  void theManualShowsThisCode() {
    DocPage.at("docs/testing.md").assertJavaBlockAppearsIn("Checkout", CheckoutTest.class);
  }
}

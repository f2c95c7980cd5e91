package dev.duewheel.examples.orders;

import static dev.duewheel.EventType.DEADLINE_EXPIRED;
import static dev.duewheel.EventType.DEADLINE_REMINDER;

import dev.duewheel.ConflictException;
import dev.duewheel.Duewheel;
import dev.duewheel.DuewheelBuilder;
import dev.duewheel.NewDeadline;
import java.time.Duration;
import java.util.function.Consumer;

/** Gives each order a time to be paid in, reminds the buyer half way, and cancels it at the end. */
final class Checkout implements AutoCloseable {
  private final Duewheel wheel;

  /** The caller chooses the store and the clock, so a test can give its own. */
  Checkout(DuewheelBuilder engine, Consumer<String> notices) {
    wheel =
        engine
            .on(DEADLINE_REMINDER, event -> notices.accept("please pay " + event.key()))
            .on(DEADLINE_EXPIRED, event -> notices.accept("cancelled " + event.key()))
            .start();
  }

  void place(String order, Duration timeToPay) {
    wheel.create(NewDeadline.of(order).timeout(timeToPay).reminders(timeToPay.dividedBy(2)));
  }

  /** Tells whether the payment was in time. If it races the expiry, exactly one of them wins. */
  boolean pay(String order) {
    try {
      wheel.deadline(order).complete();
      return true;
    } catch (ConflictException tooLate) {
      return false;
    }
  }

  @Override
  public void close() {
    wheel.close();
  }
}

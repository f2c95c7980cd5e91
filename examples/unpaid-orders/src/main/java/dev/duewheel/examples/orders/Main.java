package dev.duewheel.examples.orders;

import dev.duewheel.Duewheel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Places two orders and pays one. Kill it half way, and the next run cancels the other. */
public final class Main {
  private Main() {}

  /** Takes the path of the SQLite file; by default, {@code orders.db}. */
  public static void main(String[] arguments) throws InterruptedException {
    Path file = Path.of(arguments.length > 0 ? arguments[0] : "orders.db");
    long number = System.currentTimeMillis();
    String book = "book-" + number;
    String lamp = "lamp-" + number;
    CountDownLatch cancelled = new CountDownLatch(1);

    try (Checkout checkout =
        new Checkout(
            Duewheel.builder().sqlite(file),
            notice -> {
              System.out.println(notice);
              if (notice.equals("cancelled " + lamp)) {
                cancelled.countDown();
              }
            })) {
      checkout.place(book, Duration.ofMinutes(30));
      checkout.place(lamp, Duration.ofSeconds(1));
      System.out.println((checkout.pay(book) ? "paid " : "refunded ") + book);
      cancelled.await();
      System.out.println((checkout.pay(lamp) ? "paid " : "refunded ") + lamp);
    }
  }
}

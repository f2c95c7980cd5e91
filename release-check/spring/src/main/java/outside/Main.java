package outside;

import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.spring.DuewheelListener;
import dev.duewheel.spring.PayloadMapper;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** It has no DataSource, Actuator or web server, and its main thread ends before the expiry. */
@SpringBootApplication
public class Main {
  record Order(int quantity, String item) {}

  private static final CompletableFuture<Void> HANDLED = new CompletableFuture<>();

  public static void main(String[] arguments) {
    var context = SpringApplication.run(Main.class, arguments);
    HANDLED.orTimeout(1, TimeUnit.MINUTES).whenCompleteAsync((done, late) -> context.close());
    String order = context.getBean(PayloadMapper.class).toJson(new Order(2, "lamps"));
    context
        .getBean(Duewheel.class)
        .create(NewDeadline.of("order-1").timeout(Duration.ofSeconds(1)).payload(order));
  }

  @DuewheelListener(types = EventType.DEADLINE_EXPIRED)
  void expired(Event event, Order order) {
    System.out.printf("expired %s for %s %s%n", event.key(), order.quantity(), order.item());
    HANDLED.complete(null);
  }
}

package example.shop;

import static dev.duewheel.EventType.DEADLINE_EXPIRED;
import static java.time.Duration.ofDays;

import dev.duewheel.Duewheel;
import dev.duewheel.NewDeadline;
import dev.duewheel.spring.DuewheelListener;
import dev.duewheel.spring.DuewheelSchedule;
import dev.duewheel.spring.PayloadMapper;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Orders {
  record Order(String id, int quantity) {}

  private final Duewheel wheel;
  private final PayloadMapper payloads;
  private final Stock stock;

  Orders(Duewheel wheel, PayloadMapper payloads, Stock stock) {
    this.wheel = wheel;
    this.payloads = payloads;
    this.stock = stock;
  }

  @Transactional
  public void place(Order order) {
    stock.reserve(order);
    wheel.create(
        NewDeadline.of(order.id())
            .topic("orders")
            .timeout(ofDays(30))
            .payload(payloads.toJson(order)));
  }

  @Transactional
  public void pay(String id) {
    wheel.deadline(id).complete(); // throws ConflictException if it has expired
  }

  @DuewheelListener(types = DEADLINE_EXPIRED, topics = "orders")
  public void unpaid(Order order) {
    stock.release(order);
  }

  @DuewheelSchedule(cron = "0 9 * * MON", zone = "Asia/Shanghai")
  public void weeklyCount() {
    stock.count();
  }
}

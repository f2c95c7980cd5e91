package example.shop;

import example.shop.Orders.Order;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

@Component
class Stock {
  final Set<Order> reserved = ConcurrentHashMap.newKeySet();
  final AtomicInteger counts = new AtomicInteger();

  void reserve(Order order) {
    reserved.add(order);
  }

  void release(Order order) {
    reserved.remove(order);
  }

  void count() {
    counts.incrementAndGet();
  }
}

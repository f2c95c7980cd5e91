package dev.duewheel.internal.push;

import dev.duewheel.ConflictException;
import dev.duewheel.Deliveries;
import dev.duewheel.Delivery;
import dev.duewheel.DeliveryState;
import dev.duewheel.NotFoundException;
import dev.duewheel.Page;
import dev.duewheel.PageRequest;
import dev.duewheel.Route;
import dev.duewheel.internal.format.Text;
import dev.duewheel.internal.node.Node;
import dev.duewheel.internal.rules.Millis;
import dev.duewheel.internal.store.DeliveryId;
import dev.duewheel.internal.store.OutboxLists;
import dev.duewheel.internal.store.OutboxRow;
import dev.duewheel.internal.store.OutboxTable;
import dev.duewheel.internal.store.Subscription;
import dev.duewheel.internal.store.TargetTable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What operators and consumers do to the outbox, each in a transaction on the caller's thread. */
public record StoredDeliveries(Node node, Routes routes, Dispatcher dispatcher, PullQueues queues)
    implements Deliveries {

  private static final int STEP = 500;

  @Override
  public void addRoutes(List<Route> added) {
    routes.add(added);
  }

  @Override
  public void declareRoutes(List<Route> declared) {
    routes.declare(declared);
  }

  @Override
  public void stopRoutes(List<String> names) {
    routes.stopNamed(names);
  }

  @Override
  public List<String> targets() {
    return node.guarded().read(session -> new TargetTable(session).all()).stream()
        .map(Subscription::target)
        .toList();
  }

  @Override
  public void removeTarget(String name) {
    if (routes.has(Text.requireKey("target", name))) {
      throw new ConflictException(
          "target " + Text.quote(name) + " has a route on this node; stop that first", null);
    }
    boolean known = node.guarded().write(session -> new TargetTable(session).delete(name));
    long discarded = 0;
    for (DeliveryState state : DeliveryState.values()) {
      discarded += inSteps(state, name, Lines::remove);
    }
    if (!known && discarded == 0) {
      throw new NotFoundException("target", name);
    }
  }

  @Override
  public Page<Delivery> list(DeliveryState state, PageRequest page) {
    return node.guarded().read(session -> new OutboxLists(session).page(state, page));
  }

  @Override
  public List<Delivery> ofDeadline(String key) {
    Text.requireKey("key", key);
    return node.guarded().read(session -> new OutboxLists(session).ofDeadline(key));
  }

  @Override
  public void retry(String id) {
    toOne(id, StoredDeliveries::sendAgain);
  }

  @Override
  public void discard(String id) {
    toOne(id, Lines::remove);
  }

  @Override
  public long retryParked() {
    return toParked(StoredDeliveries::sendAgain);
  }

  @Override
  public long discardParked() {
    return toParked(Lines::remove);
  }

  @Override
  public CompletableFuture<List<Delivery>> lease(
      String queue, int max, Duration leaseFor, Duration waitFor) {
    return queues.lease(queue, max, leaseFor, waitFor);
  }

  @Override
  public int acknowledge(String queue, List<String> ids) {
    return queues.acknowledge(queue, ids);
  }

  /** A row that a node owns is being sent at this moment, and is left alone. */
  private static void sendAgain(Lines lines, List<OutboxRow> rows) {
    new OutboxTable(lines.session())
        .update(
            rows.stream()
                .filter(row -> row.owner() == OutboxRow.NO_OWNER)
                .map(row -> row.after(DeliveryState.PENDING, lines.nowMillis(), 0, Millis.NONE, ""))
                .toList());
  }

  private void toOne(String id, BiConsumer<Lines, List<OutboxRow>> action) {
    List<DeliveryId> parsed = DeliveryId.parse(id).stream().toList();
    if (apply(outbox -> outbox.lock(parsed), action) == 0) {
      throw new NotFoundException("delivery", id);
    }
  }

  private long toParked(BiConsumer<Lines, List<OutboxRow>> action) {
    long count = 0;
    for (String target : targets()) {
      count += inSteps(DeliveryState.PARKED, target, action);
    }
    return count;
  }

  /** Takes as many rows as there are now, so that it ends even if retries park again at once. */
  private long inSteps(
      DeliveryState state, String target, BiConsumer<Lines, List<OutboxRow>> action) {
    long total = node.guarded().read(session -> new OutboxLists(session).count(state, target));
    long done = 0;
    while (done < total) {
      int limit = (int) Math.min(STEP, total - done);
      int step = apply(outbox -> outbox.lockAny(state, target, limit), action);
      if (step == 0) {
        break;
      }
      done += step;
    }
    return done;
  }

  private int apply(
      Function<OutboxTable, List<OutboxRow>> lock, BiConsumer<Lines, List<OutboxRow>> action) {
    int count =
        node.guarded()
            .write(
                session -> {
                  List<OutboxRow> rows = lock.apply(new OutboxTable(session));
                  action.accept(new Lines(session, node, node.clock().millis()), rows);
                  return rows.size();
                });
    dispatcher.pollSoon();
    queues.pollSoon();
    return count;
  }
}

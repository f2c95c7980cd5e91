package dev.duewheel.internal.push;

import dev.duewheel.Delivery;
import dev.duewheel.DeliveryState;
import dev.duewheel.EngineListener;
import dev.duewheel.EventType;
import dev.duewheel.InvalidInputException;
import dev.duewheel.NotFoundException;
import dev.duewheel.UnavailableException;
import dev.duewheel.internal.format.Durations;
import dev.duewheel.internal.format.Text;
import dev.duewheel.internal.node.Node;
import dev.duewheel.internal.node.Threads;
import dev.duewheel.internal.rules.Limits;
import dev.duewheel.internal.rules.Millis;
import dev.duewheel.internal.rules.RecordedEvent;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.store.DeliveryId;
import dev.duewheel.internal.store.OutboxRow;
import dev.duewheel.internal.store.OutboxTable;
import dev.duewheel.internal.store.Subscription;
import dev.duewheel.internal.store.TargetTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Serves consumers that pull. A lease is only a later {@code attempt_at} in the store, so any node
 * can grant it, any node can take the acknowledgement, and it ends by itself.
 */
public final class PullQueues {
  private static final int MAX_WAITING = 1_024;
  private static final long MAX_LEASE_MILLIS = 12 * 3_600_000;
  private static final long MAX_WAIT_MILLIS = 60_000;
  private static final long POLL_NANOS = 20_000_000;
  private static final String NO_ACKNOWLEDGEMENT = "the lease ended with no acknowledgement";

  private final Node node;
  private final BlockingQueue<Request> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
  private final ExecutorService replies;
  private final Thread thread = Threads.named("queues").newThread(this::run);
  private volatile boolean closed;

  private record Request(
      String queue,
      int max,
      long leaseMillis,
      long untilNanos,
      CompletableFuture<List<Delivery>> reply) {}

  public PullQueues(Node node, ExecutorService replies) {
    this.node = node;
    this.replies = replies;
  }

  public void start() {
    thread.start();
  }

  /** Looks for events at once, if a consumer waits. */
  public void pollSoon() {
    if (!waiting.isEmpty()) {
      LockSupport.unpark(thread);
    }
  }

  /** Answers the consumers that wait with no events. */
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
    Threads.join(thread, 5_000);
  }

  CompletableFuture<List<Delivery>> lease(
      String queue, int max, Duration leaseFor, Duration waitFor) {
    long waitNanos = TimeUnit.MILLISECONDS.toNanos(within("waitFor", waitFor, 0, MAX_WAIT_MILLIS));
    Request request =
        new Request(
            Text.requireKey("queue", queue),
            Limits.requireCount("max", max, Limits.MAX_PAGE),
            within("leaseFor", leaseFor, 1, MAX_LEASE_MILLIS),
            System.nanoTime() + waitNanos,
            new CompletableFuture<>());
    if (!waiting.offer(request)) {
      return CompletableFuture.failedFuture(
          new UnavailableException(MAX_WAITING + " consumers are waiting already", null));
    }
    if (closed && waiting.remove(request)) {
      return CompletableFuture.failedFuture(new UnavailableException("the engine is closed", null));
    }
    LockSupport.unpark(thread);
    return request.reply();
  }

  int acknowledge(String queue, List<String> ids) {
    Text.requireKey("queue", queue);
    Limits.requireAtMost("ids", ids.size(), Limits.MAX_PAGE);
    Set<DeliveryId> left = new HashSet<>();
    for (String id : ids) {
      left.add(
          DeliveryId.parse(id)
              .filter(parsed -> parsed.line().target().equals(queue))
              .orElseThrow(
                  () ->
                      new InvalidInputException(
                          "ids", Text.quote(id) + " is no delivery of this queue")));
    }
    List<EventType> settled = node.guarded().write(session -> settle(session, queue, left));
    settled.forEach(type -> node.listeners().tell(listener -> listener.delivered(queue, type)));
    pollSoon();
    return settled.size();
  }

  private List<EventType> settle(Session session, String queue, Set<DeliveryId> ids) {
    subscription(session, queue);
    List<EventType> settled = new ArrayList<>();
    // Large payloads come a few at a time.
    while (settled.size() < ids.size()) {
      List<OutboxRow> rows = new OutboxTable(session).lock(ids);
      if (rows.isEmpty()) {
        break;
      }
      new Lines(session, node, node.clock().millis()).remove(rows);
      rows.forEach(row -> settled.add(row.event().type()));
    }
    return settled;
  }

  private void run() {
    while (!closed) {
      Set<String> empty = new HashSet<>();
      for (Request request : List.copyOf(waiting)) {
        serve(request, empty);
      }
      // Waiting for the store can swallow a wake-up, so the flags are read again first.
      if (!closed) {
        LockSupport.parkNanos(waiting.isEmpty() ? Long.MAX_VALUE : POLL_NANOS);
      }
    }
    for (Request request; (request = waiting.poll()) != null; ) {
      request.reply().complete(List.of());
    }
  }

  private void serve(Request request, Set<String> empty) {
    try {
      List<Delivery> leased =
          empty.contains(request.queue()) || request.reply().isDone() ? List.of() : take(request);
      if (leased.isEmpty() && !request.reply().isDone()) {
        empty.add(request.queue());
        if (request.untilNanos() - System.nanoTime() > 0) {
          return;
        }
      }
      answer(request, () -> request.reply().complete(leased));
    } catch (RuntimeException e) {
      answer(request, () -> request.reply().completeExceptionally(e));
    }
  }

  private void answer(Request request, Runnable completion) {
    waiting.remove(request);
    replies.execute(completion);
  }

  private List<Delivery> take(Request request) {
    Taken taken;
    do {
      taken = node.guarded().write(session -> take(session, request));
      taken.news().forEach(node.listeners()::tell);
    } while (taken.leased().isEmpty() && taken.more());
    return taken.leased();
  }

  private record Taken(List<Delivery> leased, boolean more, List<Consumer<EngineListener>> news) {}

  private Taken take(Session session, Request request) {
    String queue = request.queue();
    long retryFor = subscription(session, queue).retryForMillis();
    long now = node.clock().millis();
    Lines lines = new Lines(session, node, now);
    // The name may have been that of a pushing target, in a process that was killed.
    lines.releaseOrphans(queue);
    List<Delivery> leased = new ArrayList<>();
    List<Consumer<EngineListener>> news = new ArrayList<>();
    boolean more = false;
    for (DeliveryState state : List.of(DeliveryState.FAILING, DeliveryState.PENDING)) {
      if (leased.size() == request.max()) {
        break;
      }
      Lines.Due due = lines.lockDue(state, queue, request.max() - leased.size());
      List<OutboxRow> next =
          due.heads().stream()
              .map(row -> lease(row, now, request.leaseMillis(), retryFor))
              .toList();
      new OutboxTable(session).update(next);
      List<OutboxRow> parked = new ArrayList<>();
      for (OutboxRow row : next) {
        if (row.state() == DeliveryState.PARKED) {
          parked.add(row);
        } else {
          leased.add(row);
        }
        news.add(listener -> report(listener, row, now));
      }
      lines.advance(parked);
      more |= due.more() || !parked.isEmpty();
    }
    return new Taken(leased, more, news);
  }

  private static OutboxRow lease(OutboxRow row, long now, long leaseMillis, long retryForMillis) {
    if (row.attempts() == 0) {
      return row.after(DeliveryState.PENDING, now + leaseMillis, 1, Millis.NONE, "");
    }
    long since = row.failingSinceMillis() == Millis.NONE ? now : row.failingSinceMillis();
    return now - since >= retryForMillis
        ? row.after(DeliveryState.PARKED, now, row.attempts(), since, NO_ACKNOWLEDGEMENT)
        : row.after(
            DeliveryState.FAILING,
            now + leaseMillis,
            row.attempts() + 1,
            since,
            NO_ACKNOWLEDGEMENT);
  }

  private static void report(EngineListener listener, OutboxRow row, long now) {
    RecordedEvent event = row.event();
    if (row.state() == DeliveryState.PENDING) {
      listener.pushing(row.target(), event.type(), Duration.ofMillis(now - event.timeMillis()));
    } else {
      listener.failed(row.target(), event.type(), row.state() == DeliveryState.PARKED);
    }
  }

  private static Subscription subscription(Session session, String queue) {
    return new TargetTable(session)
        .all().stream()
            .filter(each -> each.queue() && each.target().equals(queue))
            .findFirst()
            .orElseThrow(() -> new NotFoundException("queue", queue));
  }

  private static long within(String field, Duration duration, long minMillis, long maxMillis) {
    long millis = Durations.toMillis(field, duration);
    if (millis < minMillis || millis > maxMillis) {
      throw new InvalidInputException(
          field, duration + " is not from " + minMillis + " ms to " + Duration.ofMillis(maxMillis));
    }
    return millis;
  }
}

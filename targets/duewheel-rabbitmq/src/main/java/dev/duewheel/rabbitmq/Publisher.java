package dev.duewheel.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Publishes on one channel, and opens it and its connection again when they are lost. */
final class Publisher implements AutoCloseable {
  private static final long RECONNECT_PAUSE_NANOS = Duration.ofMillis(100).toNanos();
  private static final int CLOSE_TIMEOUT_MILLIS = 2_000;

  private final ConnectionFactory factory;
  private final String name;
  private volatile @Nullable Link link;
  private volatile boolean closed;

  private final ReentrantLock lock = new ReentrantLock();
  // These are guarded by the lock.
  private @Nullable ConfirmedChannel channel;
  private @Nullable IOException connectFailure;
  private long connectFailedAtNanos;

  /** A connection, and why the broker has stopped reading from it, if it has. */
  private record Link(Connection connection, AtomicReference<@Nullable String> blockedBy) {}

  Publisher(ConnectionFactory factory) {
    this.factory = factory;
    this.name = "RabbitMQ at " + factory.getHost() + ":" + factory.getPort();
  }

  CompletableFuture<Void> publish(
      String exchange, String routingKey, AMQP.BasicProperties properties, byte[] body)
      throws InterruptedException {
    lock.lockInterruptibly();
    try {
      return channel().publish(exchange, routingKey, properties, body);
    } catch (IOException | ShutdownSignalException e) {
      return CompletableFuture.failedFuture(Failures.explain(name, e));
    } finally {
      lock.unlock();
    }
  }

  private ConfirmedChannel channel() throws IOException {
    Link current = link;
    if (!closed && (current == null || !current.connection().isOpen())) {
      current = connect();
      link = current;
    }
    // Read after the link is set, so that either this thread or close() sees the other's write.
    if (closed || current == null) {
      disconnect();
      throw new IOException("the target is closed");
    }
    String blockedBy = current.blockedBy().get();
    if (blockedBy != null) {
      throw new IOException("it takes no messages now: " + blockedBy);
    }
    if (channel == null || !channel.isOpen()) {
      channel = ConfirmedChannel.open(current.connection(), name);
    }
    return channel;
  }

  private Link connect() throws IOException {
    // Those who queued behind a failed attempt share its failure, and do not each wait for one.
    if (connectFailure != null
        && System.nanoTime() - connectFailedAtNanos < RECONNECT_PAUSE_NANOS) {
      throw connectFailure;
    }
    try {
      Link fresh = new Link(factory.newConnection("duewheel"), new AtomicReference<>());
      fresh
          .connection()
          .addBlockedListener(fresh.blockedBy()::set, () -> fresh.blockedBy().set(null));
      return fresh;
    } catch (IOException | TimeoutException e) {
      connectFailure = e instanceof IOException io ? io : new IOException("it does not answer", e);
      connectFailedAtNanos = System.nanoTime();
      throw connectFailure;
    }
  }

  @Override
  public void close() {
    closed = true;
    disconnect();
  }

  private void disconnect() {
    Link last = link;
    if (last == null || !last.connection().isOpen()) {
      return;
    }
    // The goodbye is a write, and a broker that has stopped reading can hold a write without end.
    Thread goodbye =
        new Thread(() -> last.connection().abort(CLOSE_TIMEOUT_MILLIS), "duewheel-rabbitmq-close");
    goodbye.setDaemon(true);
    goodbye.start();
    try {
      goodbye.join(2L * CLOSE_TIMEOUT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public String toString() {
    return name;
  }
}

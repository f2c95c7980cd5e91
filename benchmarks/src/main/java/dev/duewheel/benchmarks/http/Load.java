package dev.duewheel.benchmarks.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps one request under way on each of many connections, from one thread. */
final class Load {
  private static final String CREATED = "{\"status\":201";

  private final List<Long> latencyNanos = new ArrayList<>();
  private long created;
  private long refused;
  private double seconds;

  private Load() {}

  /**
   * Posts bodies until {@code bodies} returns null, and waits for the last reply. Anything but a
   * success, or a 503 with Retry-After, ends the benchmark.
   */
  static Load run(int port, int connections, String path, Supplier<@Nullable String> bodies)
      throws IOException {
    Load load = new Load();
    long start = System.nanoTime();
    try (Selector selector = Selector.open()) {
      int busy = 0;
      for (int i = 0; i < connections; i++) {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        busy += post(new Peer(SocketChannel.open(address), selector), path, bodies.get());
      }
      while (busy > 0) {
        selector.select();
        for (SelectionKey key : selector.selectedKeys()) {
          Peer peer = (Peer) key.attachment();
          Peer.Message reply = peer.advance();
          if (reply != null) {
            load.count(reply, System.nanoTime() - peer.sentAtNanos());
            busy += post(peer, path, bodies.get()) - 1;
          }
        }
        selector.selectedKeys().clear();
      }
      for (SelectionKey key : selector.keys()) {
        key.channel().close();
      }
    }
    load.seconds = (System.nanoTime() - start) / 1e9;
    Collections.sort(load.latencyNanos);
    return load;
  }

  long created() {
    return created;
  }

  long refused() {
    return refused;
  }

  double createsPerSecond() {
    return created / seconds;
  }

  double latencyMillis(double quantile) {
    return latencyNanos.get((int) (quantile * (latencyNanos.size() - 1))) / 1e6;
  }

  private static int post(Peer peer, String path, @Nullable String body) throws IOException {
    if (body == null) {
      return 0;
    }
    peer.send(
        "POST "
            + path
            + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body);
    return 1;
  }

  private void count(Peer.Message reply, long nanos) {
    if (reply.head().startsWith("HTTP/1.1 503") && reply.head().contains("Retry-After: ")) {
      refused++;
      return;
    }
    if (reply.head().startsWith("HTTP/1.1 201")) {
      created++;
    } else if (reply.head().startsWith("HTTP/1.1 200") && !reply.body().contains("\"detail\"")) {
      String results = reply.body().replaceAll("\r\n\\p{XDigit}+\r\n", "");
      for (int at = results.indexOf(CREATED); at >= 0; at = results.indexOf(CREATED, at + 1)) {
        created++;
      }
    } else {
      throw new IllegalStateException("unexpected reply: " + reply);
    }
    latencyNanos.add(nanos);
  }
}

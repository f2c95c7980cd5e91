package dev.duewheel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import javax.net.ServerSocketFactory;

/** An endpoint on loopback whose replies the test writes by hand, byte for byte. */
final class Receiver implements AutoCloseable {
  private final ServerSocket server;
  private final CompletableFuture<Void> accepting;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final BlockingQueue<Socket> ended = new LinkedBlockingQueue<>();

  record Request(String line, Map<String, List<String>> headers, String body, Socket socket) {
    String header(String name) {
      return headers.get(name).get(0);
    }

    void reply(int status) throws IOException {
      write("HTTP/1.1 " + status + " X\r\nContent-Length: 0\r\n\r\n");
    }

    void write(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(UTF_8));
    }
  }

  Receiver(ServerSocketFactory factory) throws IOException {
    server = factory.createServerSocket(0, 512, InetAddress.getLoopbackAddress());
    accepting = CompletableFuture.runAsync(this::accept, threads);
  }

  int port() {
    return server.getLocalPort();
  }

  String url() {
    return "http://127.0.0.1:" + port();
  }

  Request next() throws InterruptedException {
    return requireNonNull(requests.poll(20, SECONDS), "no request came");
  }

  /** Waits for a connection to end, and returns it. */
  Socket nextEnded() throws InterruptedException {
    return requireNonNull(ended.poll(20, SECONDS), "no connection ended");
  }

  int connections() {
    return sockets.size();
  }

  boolean hasRequest() {
    return !requests.isEmpty();
  }

  @Override
  public void close() throws IOException {
    server.close();
    // Until its accept returns, the port still takes connections.
    accepting.join();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdown();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = server.accept();
        socket.setTcpNoDelay(true);
        sockets.add(socket);
        threads.execute(() -> read(socket));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void read(Socket socket) {
    try {
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (true) {
        String first = line(in);
        Map<String, List<String>> headers = new HashMap<>();
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
          String[] parts = line.split(": ", 2);
          headers.put(parts[0].toLowerCase(Locale.ROOT), List.of(parts[1]));
        }
        byte[] body = in.readNBytes(Integer.parseInt(headers.get("content-length").get(0)));
        requests.add(new Request(first, headers, new String(body, UTF_8), socket));
      }
    } catch (IOException end) {
      ended.add(socket);
    }
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException();
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }
}

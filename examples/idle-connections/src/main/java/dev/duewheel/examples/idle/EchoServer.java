package dev.duewheel.examples.idle;

import dev.duewheel.timer.TimerHandle;
import dev.duewheel.timer.WheelTimer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Echoes what it is sent, and drops a client that falls silent. A connection does not outlive the
 * process, so its timeout needs no database.
 */
public final class EchoServer implements AutoCloseable {
  private static final int MAX_CLIENTS = 200;

  private final WheelTimer timer = new WheelTimer();
  private final ExecutorService clients =
      new ThreadPoolExecutor(0, MAX_CLIENTS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
  private final ServerSocket listener;
  private final Duration idleTimeout;

  EchoServer(Duration idleTimeout) throws IOException {
    this.idleTimeout = idleTimeout;
    this.listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  /** Takes the idle timeout, such as {@code PT10S}. */
  public static void main(String[] arguments) throws IOException {
    Duration idleTimeout = Duration.parse(arguments.length > 0 ? arguments[0] : "PT10S");
    try (EchoServer server = new EchoServer(idleTimeout)) {
      System.out.println("listening on port " + server.listener.getLocalPort());
      server.serve();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    // The tasks that were waiting are those that close the connections.
    timer.stop().forEach(Runnable::run);
    clients.shutdown();
  }

  private void serve() throws IOException {
    while (!listener.isClosed()) {
      Socket socket = listener.accept();
      try {
        clients.execute(() -> echo(socket));
      } catch (RejectedExecutionException full) {
        drop(socket);
      }
    }
  }

  private void echo(Socket socket) {
    TimerHandle idle = timer.schedule(() -> drop(socket), idleTimeout);
    try (socket) {
      byte[] buffer = new byte[1024];
      int count;
      while ((count = socket.getInputStream().read(buffer)) >= 0 && idle.reschedule(idleTimeout)) {
        socket.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException e) {
      System.out.println(idle.isPending() ? "lost a client: " + e : "dropped a silent client");
    } finally {
      idle.cancel();
    }
  }

  private static void drop(Socket socket) {
    try {
      socket.close();
    } catch (IOException e) {
      System.err.println("could not close " + socket + ": " + e);
    }
  }
}

package dev.duewheel.testsupport;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;

/** A proxy from one loopback port to another, which can fail as a network does. */
public final class TcpProxy implements AutoCloseable {
  private enum State {
    OPEN,
    CUT,
    BLACK_HOLE
  }

  private final int targetPort;
  private final ServerSocket listener;

  // Both are guarded by this.
  private final Set<Socket> sockets = new HashSet<>();
  private State state = State.OPEN;

  private TcpProxy(int targetPort) throws IOException {
    this.targetPort = targetPort;
    listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
  }

  /** Starts a proxy to this port on 127.0.0.1. */
  public static TcpProxy to(int targetPort) {
    try {
      TcpProxy proxy = new TcpProxy(targetPort);
      inBackground(proxy::accept);
      return proxy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The port that clients connect to. */
  public int port() {
    return listener.getLocalPort();
  }

  /** The same URL, leading through the proxy. */
  public String reroute(String url) {
    if (!url.contains(":" + targetPort)) {
      throw new IllegalArgumentException(url + " does not lead to port " + targetPort);
    }
    return url.replace(":" + targetPort, ":" + port());
  }

  /** Closes every connection, and each new one at once, until {@link #restore}. */
  public synchronized void cut() {
    enter(State.CUT);
    sockets.forEach(TcpProxy::closeQuietly);
    sockets.clear();
  }

  /** Passes nothing on, not even a close, and tells neither side, until {@link #restore}. */
  public void blackHole() {
    enter(State.BLACK_HOLE);
  }

  /** Works again. What a black hole held back arrives now, as TCP would send it again. */
  public void restore() {
    enter(State.OPEN);
  }

  @Override
  public void close() {
    closeQuietly(listener);
    cut();
  }

  private synchronized void enter(State next) {
    state = next;
    notifyAll();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        join(listener.accept());
      } catch (IOException closed) {
        // The loop's condition tells a closed listener from one failed connection.
      }
    }
  }

  private synchronized void join(Socket client) {
    if (state == State.CUT) {
      closeQuietly(client);
      return;
    }
    Socket server = new Socket();
    try {
      server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), targetPort), 10_000);
      server.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
    } catch (IOException refused) {
      drop(client, server);
      return;
    }
    sockets.add(client);
    sockets.add(server);
    inBackground(() -> copy(client, server));
    inBackground(() -> copy(server, client));
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[16_384];
    try {
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        awaitPassage();
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException broken) {
      // Passed on to the other side below, as a close.
    }
    awaitPassage();
    drop(from, to);
  }

  private synchronized void awaitPassage() {
    try {
      while (state == State.BLACK_HOLE) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void drop(Socket one, Socket other) {
    closeQuietly(one);
    closeQuietly(other);
    sockets.remove(one);
    sockets.remove(other);
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Broken is what was wanted.
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "tcp-proxy");
    thread.setDaemon(true);
    thread.start();
  }
}

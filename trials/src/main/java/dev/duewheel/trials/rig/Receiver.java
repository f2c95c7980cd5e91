package dev.duewheel.trials.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

/** A webhook receiver on loopback. It tells its listener of a request before it answers. */
public final class Receiver implements AutoCloseable {
  /** Any secret does, since the point is that the server pays for signing. */
  public static final String SECRET = "whsec_" + "A".repeat(32);

  private final org.eclipse.jetty.server.Server jetty = new org.eclipse.jetty.server.Server();
  private final ServerConnector connector = new ServerConnector(jetty, 1, 1);
  private final Listener listener;

  // Both are guarded by this.
  private final List<Runnable> refusals = new ArrayList<>();
  private boolean hanging;

  /** Hears of one request at a time, in the order of arrival. */
  @FunctionalInterface
  public interface Listener {
    /** A request that is not {@code accepted} will never get a 2xx. */
    void received(long atMillis, String webhookId, String body, boolean accepted);
  }

  public Receiver(Listener listener) throws Exception {
    this.listener = listener;
    connector.setHost("127.0.0.1");
    connector.setAcceptQueueSize(1_024);
    jetty.addConnector(connector);
    jetty.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback done) {
            try {
              String body = Content.Source.asString(request, UTF_8);
              receive(String.valueOf(request.getHeaders().get("webhook-id")), body, response, done);
            } catch (IOException brokenOff) {
              answer(response, 400, done);
            }
            return true;
          }
        });
    jetty.start();
  }

  public int port() {
    return connector.getLocalPort();
  }

  /** Reads each request, and answers none. */
  public synchronized void hang() {
    hanging = true;
  }

  /** Refuses the requests that it held, and accepts new ones. */
  public synchronized void resume() {
    hanging = false;
    refusals.forEach(Runnable::run);
    refusals.clear();
  }

  @Override
  public void close() {
    try {
      jetty.stop();
    } catch (Exception e) {
      throw new IllegalStateException("the receiver did not stop", e);
    }
  }

  private void receive(String id, String body, Response response, Callback done) {
    long atMillis = System.currentTimeMillis();
    synchronized (this) {
      listener.received(atMillis, id, body, !hanging);
      if (hanging) {
        refusals.add(() -> answer(response, 503, done));
        return;
      }
    }
    answer(response, 204, done);
  }

  private static void answer(Response response, int status, Callback done) {
    response.setStatus(status);
    done.succeeded();
  }
}

package dev.duewheel.trials.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;

/**
 * A client for routes whose replies have a body. A failure is one more kind of reply. It blocks on
 * its socket, which takes far less of the shared cores than {@code java.net.http}.
 */
public final class Http {
  /** The status of a request that may have arrived, and got no answer. */
  public static final int NO_ANSWER = 0;

  /** The status of a request that found nobody listening. */
  public static final int NOT_SENT = -1;

  static {
    // Left alone, the JDK would repeat a POST unseen, and keep only five connections to a server.
    System.setProperty("sun.net.http.retryPost", "false");
    System.setProperty("http.maxConnections", "64");
  }

  private final Duration timeout;

  /** A reply, or with a status below 1, why there is none. */
  public record Reply(int status, String body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }

    public JsonNode json() {
      return Json.parse(body);
    }
  }

  public Http(Duration timeout) {
    this.timeout = timeout;
  }

  public Reply get(URI server, String path) {
    return send(server, "GET", path, "");
  }

  /** Sends one request. The headers are names and values in turn. */
  public Reply send(URI server, String method, String path, String body, String... headers) {
    int failure = NOT_SENT;
    try {
      var connection =
          (HttpURLConnection) server.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
      connection.setConnectTimeout((int) timeout.toMillis());
      connection.setReadTimeout((int) timeout.toMillis());
      connection.setRequestMethod(method);
      connection.setDoOutput(!method.equals("GET"));
      connection.setRequestProperty("Content-Type", "application/json");
      for (int i = 0; i < headers.length; i += 2) {
        connection.setRequestProperty(headers[i], headers[i + 1]);
      }
      connection.connect();
      failure = NO_ANSWER;
      if (connection.getDoOutput()) {
        connection.getOutputStream().write(body.getBytes(UTF_8));
      }
      return read(connection);
    } catch (IOException e) {
      return new Reply(failure, e.toString());
    }
  }

  /** The JDK passes over a reply that ends too soon, as when its server is killed. */
  private static Reply read(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      byte[] body = in == null ? new byte[0] : in.readAllBytes();
      if (status < 0 || body.length == 0 || body.length < connection.getContentLengthLong()) {
        throw new EOFException("the reply broke off");
      }
      return new Reply(status, new String(body, UTF_8));
    }
  }
}

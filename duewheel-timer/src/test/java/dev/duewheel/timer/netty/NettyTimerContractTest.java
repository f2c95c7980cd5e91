package dev.duewheel.timer.netty;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import org.asynchttpclient.AsyncHttpClient;
import org.asynchttpclient.Dsl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** One contract, which Netty's own timer must pass too. */
@ParameterizedClass
@ValueSource(strings = {"netty", "duewheel"})
class NettyTimerContractTest {
  private final Timer timer;

  NettyTimerContractTest(String kind) {
    timer = kind.equals("netty") ? new HashedWheelTimer(1, MILLISECONDS) : new NettyTimer();
  }

  @AfterEach
  void stop() {
    timer.stop();
  }

  @Test
  void aTaskGetsItsOwnExpiredTimeoutEvenAfterAnotherThrew() throws Exception {
    timer.newTimeout(
        timeout -> {
          throw new IOException("expected by the test");
        },
        -1,
        MILLISECONDS);
    CompletableFuture<Timeout> given = new CompletableFuture<>();
    TimerTask task = given::complete;
    long start = System.nanoTime();
    Timeout timeout = timer.newTimeout(task, 10, MILLISECONDS);

    assertThat(given.get()).isSameAs(timeout);
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(10_000_000);
    assertThat(timeout.timer()).isSameAs(timer);
    assertThat(timeout.task()).isSameAs(task);
    assertThat(timeout.isExpired()).isTrue();
    assertThat(timeout.cancel()).isFalse();
    assertThat(timeout.isCancelled()).isFalse();
  }

  @Test
  void aTimeoutIsCancelledOnceAndKeepsItsTask() {
    TimerTask task = timeout -> {};
    Timeout timeout = timer.newTimeout(task, 1, DAYS);
    assertThat(timeout.isExpired()).isFalse();
    assertThat(timeout.cancel()).isTrue();
    assertThat(timeout.cancel()).isFalse();
    assertThat(timeout.isCancelled()).isTrue();
    assertThat(timeout.isExpired()).isFalse();
    assertThat(timeout.task()).isSameAs(task);
  }

  @Test
  void stopInterruptsWhatRunsAndCancelsAndReturnsWhatWaits() throws Exception {
    Timeout waiting = timer.newTimeout(timeout -> {}, Long.MAX_VALUE, DAYS);
    timer.newTimeout(timeout -> {}, 1, DAYS).cancel();
    CountDownLatch started = new CountDownLatch(1);
    timer.newTimeout(
        timeout -> {
          started.countDown();
          new CountDownLatch(1).await();
        },
        0,
        DAYS);
    started.await();

    assertThat(timer.stop()).containsExactly(waiting);
    assertThat(waiting.isCancelled()).isTrue();
    assertThat(timer.stop()).isEmpty();
    assertThatIllegalStateException().isThrownBy(() -> timer.newTimeout(timeout -> {}, 1, DAYS));
  }

  @Test
  void nullsAreRefused() {
    assertThatNullPointerException().isThrownBy(() -> timer.newTimeout(null, 1, DAYS));
    assertThatNullPointerException().isThrownBy(() -> timer.newTimeout(timeout -> {}, 1, null));
  }

  @Test
  void asyncHttpClientTimesOutASilentServerAndServesAPromptOne() throws Exception {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext("/silent", exchange -> {});
    server.createContext("/prompt", exchange -> exchange.sendResponseHeaders(204, -1));
    server.start();
    String base = "http://127.0.0.1:" + server.getAddress().getPort();
    var config = Dsl.config().setNettyTimer(timer).setShutdownQuietPeriod(Duration.ZERO);
    try (AsyncHttpClient client = Dsl.asyncHttpClient(config)) {
      assertThat(client.prepareGet(base + "/prompt").execute().get().getStatusCode())
          .isEqualTo(204);
      var silent = client.prepareGet(base + "/silent").setRequestTimeout(Duration.ofMillis(100));
      assertThatThrownBy(silent.execute()::get).hasCauseInstanceOf(TimeoutException.class);
    } finally {
      server.stop(0);
    }
  }
}

package dev.duewheel.spring;

import static dev.duewheel.EventType.DEADLINE_CREATED;
import static dev.duewheel.EventType.DEADLINE_EXPIRED;
import static dev.duewheel.spring.TransactionContract.hour;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.Duewheel;
import dev.duewheel.EngineListener;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.Route;
import dev.duewheel.testing.ManualClock;
import dev.duewheel.testsupport.Await;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;

class LifecycleTest {
  static class Journal {
    final List<String> lines = new CopyOnWriteArrayList<>();

    @DuewheelListener(types = DEADLINE_CREATED, name = "journal")
    void created(Event event) {
      lines.add("created " + event.key());
    }
  }

  static class Runner {
    @Bean
    ApplicationRunner runner(Duewheel wheel, Clock clock, Journal journal) {
      return arguments -> {
        wheel.create(hour("early"));
        ((ManualClock) clock).advance(ZERO);
        journal.lines.add("runner ended");
      };
    }
  }

  static class Slow implements DisposableBean {
    final List<String> lines = new CopyOnWriteArrayList<>();
    final CountDownLatch entered = new CountDownLatch(1);
    final CountDownLatch released = new CountDownLatch(1);
    private final Duewheel wheel;

    Slow(Duewheel wheel) {
      this.wheel = wheel;
    }

    @DuewheelListener(types = DEADLINE_EXPIRED)
    void expired() throws InterruptedException {
      entered.countDown();
      released.await();
      lines.add("handled " + wheel.create(hour("while draining")).key());
    }

    @Override
    public void destroy() {
      lines.add("destroyed " + wheel.create(hour("at the end")).key());
    }
  }

  static class Beans {
    final List<String> lines = new CopyOnWriteArrayList<>();

    @Bean
    Route route(Duewheel wheel) {
      return Route.toHandler(
          "bean", event -> lines.add(wheel.deadline(event.key()).get().state().name()));
    }

    @Bean
    EngineListener listener() {
      return new EngineListener() {
        @Override
        public void pushing(String target, EventType type, Duration lateness) {
          lines.add("pushing to " + target);
        }
      };
    }
  }

  @Test
  void listenersStartWhenTheApplicationIsReadyAndMissNothingFromBefore() {
    try (var context = Apps.small(Journal.class, Runner.class).run()) {
      context.getBean(ManualClock.class).advance(ZERO);

      assertThat(context.getBean(Journal.class).lines)
          .containsExactly("runner ended", "created early");
    }
  }

  @Test
  void shutdownWaitsForAListenerBeforeItsBeanIsDestroyed() throws InterruptedException {
    var context = Apps.small(Slow.class).run("--duewheel.drain-timeout=2m");
    Slow slow = context.getBean(Slow.class);
    context.getBean(Duewheel.class).create(NewDeadline.of("a").timeout(ZERO));
    slow.entered.await();

    Thread closing = new Thread(context::close);
    closing.start();
    Await.until("shutdown waits", () -> closing.getState() == Thread.State.TIMED_WAITING);
    slow.released.countDown();
    closing.join();

    assertThat(slow.lines).containsExactly("handled while draining", "destroyed at the end");
  }

  @Test
  void aNodeThatDoesNotListenKeepsEventsForOneThatDoes(@TempDir Path folder) {
    String url = "--duewheel.jdbc-url=jdbc:sqlite:" + folder.resolve("a.db");
    try (var context = Apps.small(Journal.class).run(url, "--duewheel.listen=false")) {
      context.getBean(Duewheel.class).create(hour("a"));
      context.getBean(ManualClock.class).advance(ZERO);
      assertThat(context.getBean(Journal.class).lines).isEmpty();
    }
    try (var context = Apps.small(Journal.class).run(url)) {
      context.getBean(ManualClock.class).advance(ZERO);
      assertThat(context.getBean(Journal.class).lines).containsExactly("created a");
    }
  }

  @Test
  void routeAndListenerBeansAreUsedEvenWithLazyInitialization() {
    try (var context = Apps.small(Beans.class).lazyInitialization(true).run()) {
      context.getBean(Duewheel.class).create(hour("a"));

      context.getBean(ManualClock.class).advance(ofHours(1));

      assertThat(context.getBean(Beans.class).lines).containsExactly("pushing to bean", "EXPIRED");
    }
  }

  @Test
  void aPlainContextListensWhileItIsStarted() {
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(DuewheelAutoConfiguration.class))
        .withUserConfiguration(Apps.OnManualClock.class, Journal.class)
        .run(
            context -> {
              ManualClock clock = context.getBean(ManualClock.class);
              List<String> lines = context.getBean(Journal.class).lines;
              context.stop();
              context.getBean(Duewheel.class).create(hour("a"));
              clock.advance(ZERO);
              assertThat(lines).isEmpty();

              context.start();
              clock.advance(ZERO);
              assertThat(lines).containsExactly("created a");
            });
  }
}

package dev.duewheel.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.duewheel.Command;
import dev.duewheel.ConflictException;
import dev.duewheel.Deadline;
import dev.duewheel.DeadlineHandle;
import dev.duewheel.DeadlineQuery;
import dev.duewheel.DeadlineState;
import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.Page;
import dev.duewheel.PageRequest;
import dev.duewheel.Result;
import dev.duewheel.Route;
import dev.duewheel.testsupport.Await;
import dev.duewheel.testsupport.ChildJvm;
import dev.duewheel.testsupport.Database;
import dev.duewheel.testsupport.DatabaseServer;
import dev.duewheel.testsupport.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Nodes in JVMs of their own, which are killed and frozen. They run on PostgreSQL and MySQL, and
 * with {@code -Dduewheel.allServers} on MariaDB too.
 */
@ParameterizedClass
@MethodSource("servers")
class RealProcessesTest {
  private static final Duration DEFAULT_TIMEOUT = Duration.ZERO;

  /** No pause of a loaded machine makes a node with this timeout look dead. */
  private static final Duration LONG_TIMEOUT = Duration.ofSeconds(60);

  @Parameter Database database;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private Journal journal;
  private String url;

  static List<Database> servers() {
    return Boolean.getBoolean("duewheel.allServers")
        ? List.of(Database.values())
        : List.of(Database.POSTGRESQL, Database.MYSQL);
  }

  @BeforeEach
  void createDatabase(@TempDir Path folder) {
    journal = new Journal(folder.resolve("journal"));
    url = database.freshUrl();
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  @Test
  void withNoFaultEveryEventArrivesExactlyOnce() {
    List<ChildJvm> nodes = start(LONG_TIMEOUT, "a", "b", "c");
    nodes.forEach(node -> order(node, "load"));
    awaitProgress(300, "a", "b", "c");
    nodes.forEach(node -> order(node, "rest"));

    assertNothingWasLost(nodes);
    assertThat(journal.deliveries()).extracting(Journal.Entry::eventId).doesNotHaveDuplicates();
  }

  @Test
  void aKillAFreezeAndACrashOfTheDatabaseLoseNothing() {
    DatabaseServer server = database.start(Map.of());
    opened.push(server);
    url = server.freshUrl();
    List<ChildJvm> nodes = start(DEFAULT_TIMEOUT, "a", "b", "c");
    nodes.forEach(node -> order(node, "load"));
    awaitProgress(100, "a", "b", "c");

    nodes.get(0).kill();
    awaitProgress(50, "b", "c");
    nodes.get(1).freeze();
    try (Duewheel observer = observer()) {
      Await.until("b counts as dead", () -> !observer.monitor().nodes().contains("b"));
    }
    awaitProgress(100, "c");
    nodes.get(1).thaw();
    awaitProgress(50, "b", "c");
    server.crash();
    server.start();
    awaitProgress(100, "b", "c");
    server.restart();
    awaitProgress(100, "b", "c");
    nodes.subList(1, 3).forEach(node -> order(node, "rest"));

    assertNothingWasLost(nodes);
  }

  /** The bound is on the engine, so a try that a busy machine delays may be made again. */
  @Test
  void aDeadNodesDeadlinesAndEventsFireWithinTwoSeconds() {
    List<Long> tries = new ArrayList<>();
    while (tries.size() < 4 && tries.stream().noneMatch(millis -> millis <= 2_000)) {
      url = database.freshUrl();
      tries.add(takeOverMillis(tries.size() + "-"));
    }
    System.out.println(database + " took over after " + tries + " ms");
    assertThat(Collections.min(tries)).isLessThanOrEqualTo(2_000);
  }

  /** Kills a node that is pushing some events, just before more of its deadlines are due. */
  private long takeOverMillis(String prefix) {
    ChildJvm doomed = start(DEFAULT_TIMEOUT, "doomed").get(0);
    order(doomed, "hang");
    doomed.send("create " + prefix + "pushing 10 0");
    doomed.awaitLine("hanging");
    Route route = Route.toHandler("journal", event -> journal.delivered("heir", event));
    try (Duewheel heir =
        Duewheel.builder().jdbcUrl(url).route(route.types(EventType.values())).start()) {
      Await.until("both are up", () -> heir.monitor().nodes().size() == 2);
      doomed.send("create " + prefix + "due 40 100");
      doomed.awaitLine(line -> line.startsWith("done") && line.split(" ", -1).length == 41);
      long killedAt = System.currentTimeMillis();
      doomed.kill();

      Await.until("all have fired", () -> verdicts(prefix).size() == 50);
      return verdicts(prefix).values().stream()
              .mapToLong(Journal.Entry::atMillis)
              .max()
              .orElseThrow()
          - killedAt;
    }
  }

  @Test
  void nodesWhoseClocksAreFiveMinutesOffFireNothingEarly() {
    for (int offsetSeconds : List.of(300, -300)) {
      url = database.freshUrl();
      String prefix = offsetSeconds + "/";
      ChildJvm node = launch("wrong", LONG_TIMEOUT, wrongClock(offsetSeconds));
      long itsMillis = Long.parseLong(node.awaitLine("ready").substring("ready ".length()));
      assertThat(itsMillis - System.currentTimeMillis())
          .isCloseTo(offsetSeconds * 1_000L, within(60_000L));
      try (Duewheel right = observer()) {
        right.create(NewDeadline.of("distant").timeout(Duration.ofMinutes(4)));
      }

      long before = System.currentTimeMillis();
      long[] due = create(node, prefix, 100, 500);
      Await.until("all have fired", () -> verdicts(prefix).size() == due.length);

      for (int i = 0; i < due.length; i++) {
        long firedAt = verdicts(prefix).get(prefix + i).atMillis() - offsetSeconds * 1_000L;
        assertThat(due[i]).isBetween(before, firedAt);
      }
      assertThat(order(node, "read distant")).isEqualTo("OPEN");
      node.kill();
    }
  }

  /** The variables by which libfaketime moves a process's wall clock, and no other clock. */
  private static Map<String, String> wrongClock(int offsetSeconds) {
    String faketime = Programs.require("faketime").toString();
    return Map.of(
        "LD_PRELOAD",
        Programs.run(List.of(faketime, "-m", "-f", "+0", "printenv", "LD_PRELOAD")).strip(),
        "FAKETIME",
        "%+d".formatted(offsetSeconds),
        "FAKETIME_DONT_FAKE_MONOTONIC",
        "1",
        "FAKETIME_FORCE_MONOTONIC_FIX",
        "0");
  }

  @Test
  void whenCompleteRacesExpiryTheAnswerAgreesWithTheEvent() {
    ChildJvm creator = start(LONG_TIMEOUT, "creator").get(0);
    Map<String, EventType> answers = new HashMap<>();
    Random random = new Random(4);
    try (Duewheel completer = observer()) {
      // The lead follows the machine's speed, so that the races stay close.
      int leadMillis = 20;
      for (int wave = 0; wave < 10; wave++) {
        long[] due = create(creator, wave + "-", 1_000, 300L + leadMillis);
        List<CompletableFuture<EventType>> calls = new ArrayList<>();
        for (int i = 0; i < due.length; i++) {
          long callAt = due[i] - leadMillis * (due.length - i) / due.length + random.nextInt(3);
          LockSupport.parkUntil(callAt);
          calls.add(
              completer
                  .executeAsync(Command.complete(wave + "-" + i))
                  .handle(RealProcessesTest::answer));
        }
        List<EventType> told = calls.stream().map(CompletableFuture::join).toList();
        for (int i = 0; i < due.length; i++) {
          answers.put(wave + "-" + i, told.get(i));
        }
        boolean fewWon = Collections.frequency(told, EventType.DEADLINE_COMPLETED) < due.length / 3;
        leadMillis = fewWon ? Math.min(leadMillis * 2, 2_000) : leadMillis * 2 / 3 + 1;
      }
      OnEveryServer.awaitSettled(completer);
    }

    List<Journal.Entry> verdicts =
        journal.deliveries().stream().filter(Journal.Entry::isVerdict).toList();
    assertThat(verdicts)
        .hasSize(10_000)
        .allMatch(event -> event.type() == answers.get(event.key()));
    assertThat(verdicts("")).hasSize(10_000);
    int won = Collections.frequency(answers.values(), EventType.DEADLINE_COMPLETED);
    System.out.println(database + ": complete won " + won + " of 10,000 races");
    assertThat(won).isBetween(1, 9_999);
  }

  private static EventType answer(Result result, Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof ConflictException conflict) {
      assertThat(conflict.deadline().orElseThrow().state()).isEqualTo(DeadlineState.EXPIRED);
      return EventType.DEADLINE_EXPIRED;
    }
    assertThat(cause).isNull();
    assertThat(result.deadline().state()).isEqualTo(DeadlineState.COMPLETED);
    return EventType.DEADLINE_COMPLETED;
  }

  /** Compares the journal with each deadline's stored history, once all has come to rest. */
  private void assertNothingWasLost(List<ChildJvm> nodes) {
    Map<String, List<Event>> histories = new HashMap<>();
    try (Duewheel observer = observer()) {
      Await.until(
          "all are closed", () -> observer.monitor().countDeadlines(DeadlineState.OPEN, 1) == 0);
      Instant escalated = observer.monitor().now().plusMillis(100);
      Await.until(
          "the last escalations are due", () -> observer.monitor().now().isAfter(escalated));
      PageRequest request = PageRequest.first(1_000);
      for (PageRequest page = request; page != null; ) {
        Page<Deadline> deadlines = observer.list(DeadlineQuery.all().page(page));
        for (Deadline deadline : deadlines.items()) {
          DeadlineHandle handle = observer.deadline(deadline.key());
          handle.get();
          histories.put(deadline.key(), handle.history(request).items());
        }
        page = deadlines.next().map(request::after).orElse(null);
      }
      OnEveryServer.awaitSettled(observer);
    }

    Map<String, List<Journal.Entry>> arrivals =
        journal.deliveries().stream().collect(Collectors.groupingBy(Journal.Entry::key));
    assertThat(arrivals.keySet()).isEqualTo(histories.keySet());
    histories.forEach(
        (key, history) -> {
          assertThat(arrivals.get(key).stream().map(Journal.Entry::eventId).distinct())
              .as("the first arrivals of " + key)
              .containsExactlyElementsOf(history.stream().map(Event::id).toList());
          assertThat(
                  arrivals.get(key).stream()
                      .filter(Journal.Entry::isVerdict)
                      .map(Journal.Entry::eventId)
                      .distinct())
              .as("the verdicts of " + key)
              .hasSize(1);
        });
    for (Journal.Entry promise : journal.acknowledgements()) {
      assertThat(histories.get(promise.key()))
          .as("the history behind " + promise)
          .anyMatch(
              e -> e.type() == promise.type() && e.subtask().orElse("").equals(promise.subtask()));
    }
    nodes.forEach(node -> assertThat(node.lines()).noneMatch(line -> line.startsWith("failed")));
    System.out.printf(
        "%s: %d deadlines, %d acknowledged commands, %d events, %d deliveries%n",
        database,
        histories.size(),
        journal.acknowledgements().size(),
        histories.values().stream().mapToInt(List::size).sum(),
        journal.deliveries().size());
  }

  /** Waits until each of these nodes has had this many more commands acknowledged. */
  private void awaitProgress(int commands, String... nodes) {
    int before = journal.acknowledgements().size();
    for (String node : nodes) {
      Await.until(
          node + " makes progress",
          () ->
              journal.acknowledgements().stream()
                      .skip(before)
                      .filter(e -> e.node().equals(node))
                      .count()
                  >= commands);
    }
  }

  private Map<String, Journal.Entry> verdicts(String prefix) {
    return journal.deliveries().stream()
        .filter(entry -> entry.isVerdict() && entry.key().startsWith(prefix))
        .collect(Collectors.toMap(Journal.Entry::key, entry -> entry, (first, again) -> first));
  }

  /** A node in this JVM, with no target. */
  private Duewheel observer() {
    return Duewheel.builder().jdbcUrl(url).nodeTimeout(LONG_TIMEOUT).start();
  }

  private List<ChildJvm> start(Duration nodeTimeout, String... names) {
    List<ChildJvm> nodes =
        Stream.of(names).map(name -> launch(name, nodeTimeout, Map.of())).toList();
    nodes.forEach(node -> node.awaitLine("ready"));
    return nodes;
  }

  private ChildJvm launch(String name, Duration nodeTimeout, Map<String, String> environment) {
    ChildJvm node =
        ChildJvm.start(
            List.of("-Xmx256m"),
            environment,
            NodeMain.class,
            url,
            name,
            journal.file().toString(),
            nodeTimeout.toString());
    opened.push(node);
    return node;
  }

  private static long[] create(ChildJvm node, String prefix, int count, long timeoutMillis) {
    String dueTimes = order(node, "create " + prefix + " " + count + " " + timeoutMillis);
    return Stream.of(dueTimes.split(" ")).mapToLong(Long::parseLong).toArray();
  }

  private static String order(ChildJvm node, String line) {
    node.send(line);
    return node.awaitLine("done ").substring("done ".length());
  }
}

package dev.duewheel.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.Command;
import dev.duewheel.ConflictException;
import dev.duewheel.Duewheel;
import dev.duewheel.DuewheelBuilder;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.NewDeadline;
import dev.duewheel.NotFoundException;
import dev.duewheel.Route;
import dev.duewheel.UnavailableException;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * An application with an embedded node, run in a JVM of its own. It obeys lines on standard input,
 * and ends with it. What it is sent and what it is promised go into the {@link Journal}.
 */
final class NodeMain {
  /** Under load, all nodes work on the key of the current tick, so they contend for it. */
  private static final long TICK_MILLIS = 10;

  private static final long TIMEOUT_MILLIS = 300;

  private final String name;
  private final Journal journal;
  private final Duewheel wheel;
  private final List<Thread> callers = new ArrayList<>();
  private volatile boolean loading;
  private volatile boolean hanging;

  private NodeMain(String url, String name, Path journal, Duration nodeTimeout) {
    this.name = name;
    this.journal = new Journal(journal);
    DuewheelBuilder builder = Duewheel.builder().jdbcUrl(url).nodeName(name);
    if (!nodeTimeout.isZero()) {
      builder.nodeTimeout(nodeTimeout);
    }
    wheel =
        builder.route(Route.toHandler("journal", this::handle).types(EventType.values())).start();
  }

  /** Takes a JDBC URL, a name, the journal's path, and a node timeout or zero for the default. */
  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) ->
            System.out.println("failed " + Arrays.toString(failure.getStackTrace()) + failure));
    NodeMain node = new NodeMain(args[0], args[1], Path.of(args[2]), Duration.parse(args[3]));
    System.out.println("ready " + System.currentTimeMillis());
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println("done " + node.obey(line.split(" ", -1)));
    }
    System.exit(0);
  }

  private String obey(String[] words) throws InterruptedException {
    switch (words[0]) {
      case "create" -> {
        return create(words[1], Integer.parseInt(words[2]), Long.parseLong(words[3]));
      }
      case "read" -> {
        return wheel.deadline(words[1]).get().state().name();
      }
      case "hang" -> hanging = true;
      case "load" -> {
        loading = true;
        callers.addAll(List.of(new Thread(this::call), new Thread(this::call)));
        callers.forEach(Thread::start);
      }
      case "rest" -> {
        loading = false;
        for (Thread caller : callers) {
          caller.join();
        }
      }
      default -> throw new IllegalArgumentException(words[0]);
    }
    return "";
  }

  /** Creates deadlines that fall due two a millisecond, and returns their due times. */
  private String create(String prefix, int count, long timeoutMillis) {
    List<Command> creates = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      creates.add(
          Command.create(
              NewDeadline.of(prefix + i).timeout(Duration.ofMillis(timeoutMillis + i / 2))));
    }
    return wheel.executeAll(creates).stream()
        .map(result -> Long.toString(result.deadline().dueAt().toEpochMilli()))
        .collect(Collectors.joining(" "));
  }

  private void handle(Event event) throws InterruptedException {
    if (hanging) {
      System.out.println("hanging " + event.key());
      new CountDownLatch(1).await();
    }
    journal.delivered(name, event);
  }

  private void call() {
    while (loading) {
      long tick = System.currentTimeMillis() / TICK_MILLIS;
      NewDeadline request =
          NewDeadline.of("k" + tick)
              .timeout(Duration.ofMillis(TIMEOUT_MILLIS))
              .reminders(Duration.ofMillis(100))
              .escalations(Duration.ofMillis(50));
      run(Command.create(request), EventType.DEADLINE_CREATED, "");
      run(
          Command.addSubtask("k" + tick, name, Duration.ofMillis(5)),
          EventType.SUBTASK_ADDED,
          name);
      long due = tick - TIMEOUT_MILLIS / TICK_MILLIS;
      if (due % 2 == 0) {
        boolean completes = ThreadLocalRandom.current().nextBoolean();
        run(
            completes ? Command.complete("k" + due) : Command.cancel("k" + due),
            completes ? EventType.DEADLINE_COMPLETED : EventType.DEADLINE_CANCELLED,
            "");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
    }
  }

  private void run(Command command, EventType effect, String subtask) {
    try {
      wheel.execute(command);
      journal.acknowledged(name, command.key(), effect, subtask);
    } catch (UnavailableException | ConflictException | NotFoundException refused) {
      // Nothing was promised.
    }
  }
}

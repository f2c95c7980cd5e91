package dev.duewheel.trials.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.duewheel.trials.history.Command;
import dev.duewheel.trials.history.Entry.Call;
import dev.duewheel.trials.history.HistoryFile;
import dev.duewheel.trials.history.Snapshot;
import dev.duewheel.trials.rig.Http;
import dev.duewheel.trials.rig.Time;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/**
 * Sends commands to any node, and records each attempt. Like a real client it repeats what got no
 * clear answer, but now and then gives up, so that some outcomes stay unknown for good.
 */
final class Caller {
  private static final int GIVES_UP_ONE_IN = 20;

  private final Http http = new Http(Duration.ofSeconds(2));
  private final Cluster cluster;
  private final HistoryFile history;
  private volatile boolean stopped;

  Caller(Cluster cluster, HistoryFile history) {
    this.cluster = cluster;
    this.history = history;
  }

  /** Returns the deadline as the reply showed it, or nothing if the caller gave up. */
  Optional<Snapshot> call(Command command) {
    return repeat(List.of(command), server -> Requests.send(http, server, command)).stream()
        .findFirst()
        .map(Call::told);
  }

  void createAll(List<Command> creates) {
    repeat(creates, server -> Requests.sendBatch(http, server, creates));
  }

  void stop() {
    stopped = true;
  }

  boolean shouldHoldBack() {
    return cluster.isStruggling();
  }

  boolean isStopped() {
    return stopped;
  }

  private List<Call> repeat(List<Command> commands, Function<URI, Http.Reply> request) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    for (; !stopped; Time.sleep(random.nextLong(50, 400))) {
      long sentAt = Time.now();
      Optional<Http.Reply> reply = cluster.any(random).map(request);
      if (reply.isEmpty() || reply.get().status() == Http.NOT_SENT) {
        continue;
      }
      List<Call> calls = calls(commands, sentAt, reply.get());
      calls.forEach(history::add);
      if (calls.stream().noneMatch(Call::unknown)) {
        return calls;
      }
      if (random.nextInt(GIVES_UP_ONE_IN) == 0) {
        break;
      }
    }
    return List.of();
  }

  private static List<Call> calls(List<Command> commands, long sentAt, Http.Reply reply) {
    long answeredAt = Time.now();
    JsonNode body = reply.status() == Http.NO_ANSWER ? MissingNode.getInstance() : reply.json();
    List<Call> calls = new ArrayList<>();
    for (Command command : commands) {
      JsonNode result = body.has("results") ? body.get("results").required(calls.size()) : body;
      JsonNode deadline = result.has("state") ? result : result.get("deadline");
      int status = result.path("status").asInt(reply.status());
      calls.add(
          new Call(
              command,
              sentAt,
              answeredAt,
              status,
              deadline == null ? null : Snapshot.of(deadline)));
    }
    return calls;
  }
}

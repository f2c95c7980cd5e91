package dev.duewheel.trials.soak;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.duewheel.testsupport.Await;
import dev.duewheel.trials.rig.Http;
import dev.duewheel.trials.rig.Json;
import dev.duewheel.trials.rig.Time;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Creates deadlines with random keys, in batches. Of each ten, two have two subtasks that buy time,
 * and one is completed early, in its sender's next batch.
 */
final class Load implements AutoCloseable {
  private static final int SENDERS = 4;
  private static final int MAX_BATCH = 200;
  private static final long PAUSE_MILLIS = 20;

  private final Http http = new Http(Duration.ofSeconds(30));
  private final ExecutorService threads = Executors.newFixedThreadPool(SENDERS);
  private final URI server;
  private final Ledger ledger;
  private final long timeoutMillis;
  private final LongSupplier allowed;
  private final List<CompletableFuture<Void>> senders;
  private final AtomicLong acknowledged = new AtomicLong();
  private long taken;
  private volatile boolean stopped;

  /**
   * Starts sending.
   *
   * @param timeoutMillis the least; the most is twice that
   * @param allowed how many may have been created by now
   */
  Load(URI server, Ledger ledger, long timeoutMillis, LongSupplier allowed) {
    this.server = server;
    this.ledger = ledger;
    this.timeoutMillis = timeoutMillis;
    this.allowed = allowed;
    senders =
        Stream.generate(() -> CompletableFuture.runAsync(this::send, threads))
            .limit(SENDERS)
            .toList();
  }

  /** Returns how many creates have been acknowledged. */
  long acknowledged() {
    return acknowledged.get();
  }

  /** Throws what ended a sender, if anything has. */
  void requireRunning() {
    senders.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
  }

  /** Returns once every create that the ledger expects has been acknowledged. */
  @Override
  public void close() {
    stopped = true;
    threads.shutdown();
    senders.forEach(CompletableFuture::join);
  }

  private synchronized int take() {
    int count = (int) Math.max(0, Math.min(MAX_BATCH, allowed.getAsLong() - taken));
    taken += count;
    return count;
  }

  private void send() {
    List<String> toComplete = List.of();
    while (!stopped) {
      ObjectNode batch = Json.object();
      ArrayNode commands = batch.putArray("commands");
      for (String key : toComplete) {
        ledger.completionAsked(key);
        commands.addObject().put("op", "complete").put("key", key);
      }
      int count = take();
      toComplete = addCreates(commands, count);
      sendUntilAnswered(batch, commands);
      acknowledged.addAndGet(count);
      if (count < MAX_BATCH) {
        Time.sleep(PAUSE_MILLIS);
      }
    }
  }

  /** Returns the keys that are to be completed. */
  private List<String> addCreates(ArrayNode commands, int count) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    List<String> toComplete = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String key = new UUID(random.nextLong(), random.nextLong()).toString();
      long dueAt = Time.now() + timeoutMillis + random.nextLong(timeoutMillis);
      ObjectNode create = commands.addObject().put("op", "create").put("key", key);
      create.put("dueAt", Instant.ofEpochMilli(dueAt).toString());
      create.putObject("payload").put("owner", random.nextInt(1_000_000));
      int kind = random.nextInt(10);
      if (kind < 2) {
        ArrayNode subtasks = create.putArray("subtasks");
        subtasks.addObject().put("key", "survey").put("allowance", "200ms");
        subtasks.addObject().put("key", "report").put("allowance", "100ms");
      } else if (kind == 2) {
        toComplete.add(key);
      }
      ledger.expect(key, kind < 2 ? dueAt + 300 : dueAt);
    }
    return toComplete;
  }

  private void sendUntilAnswered(ObjectNode batch, ArrayNode commands) {
    long until = Time.now() + Await.PATIENCE.toMillis();
    while (!commands.isEmpty()) {
      Http.Reply reply = http.send(server, "POST", "/v1/batch", batch.toString());
      if (reply.isSuccess()) {
        JsonNode results = reply.json().required("results");
        for (int i = commands.size() - 1; i >= 0; i--) {
          if (settles(commands.get(i), results.required(i))) {
            commands.remove(i);
          }
        }
      }
      if (!commands.isEmpty()) {
        if ((!reply.isSuccess() && reply.status() != 503) || Time.now() > until) {
          throw new IllegalStateException("a batch got " + reply);
        }
        Time.sleep(200);
      }
    }
  }

  /** A complete can come too late, and on a slow server even after the purge. */
  private boolean settles(JsonNode command, JsonNode result) {
    int status = result.required("status").asInt();
    boolean completes = command.get("op").asText().equals("complete");
    if (completes && status == 200) {
      ledger.completionAcknowledged(command.get("key").asText());
    } else if (status >= 400 && status != 503 && !(completes && (status == 409 || status == 404))) {
      throw new IllegalStateException(command + " got " + result);
    }
    return status != 503;
  }
}

package dev.duewheel.internal.engine;

import dev.duewheel.Command;
import dev.duewheel.Result;
import dev.duewheel.UnavailableException;
import dev.duewheel.internal.node.Node;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.store.DeadlineRow;
import dev.duewheel.internal.store.DeadlineTable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Runs commands through the writer's group commit. */
record QueuedCommands(Node node, Writer writer) implements CommandRunner {
  private static final long CHECK_HEALTH_MILLIS = 250;

  @Override
  public Result execute(Command command) {
    return run(Job.of(command, true));
  }

  @Override
  public List<Result> executeAll(List<Command> commands) {
    List<Job> jobs = Job.of(commands, true);
    writer.submit(jobs);
    return jobs.stream().<Result>map(this::await).toList();
  }

  /** Only a row with something to catch up needs the writer, so reads seldom wait for a commit. */
  @Override
  public Optional<DeadlineRow> caughtUp(String key) {
    long now = node.clock().millis();
    Optional<DeadlineRow> row = find(key);
    if (row.isEmpty() || row.get().record().wakeAtMillis() > now) {
      return row;
    }
    catchUp(key);
    return find(key);
  }

  @Override
  public <T> T read(Function<Session, T> work) {
    return node.guarded().read(work);
  }

  private Optional<DeadlineRow> find(String key) {
    return node.guarded().readByKey(session -> new DeadlineTable(session).find(key));
  }

  Answer run(Job job) {
    writer.submit(List.of(job));
    return await(job).orThrowHere();
  }

  CompletableFuture<Result> executeAsync(Command command) {
    Job job = Job.of(command, false);
    return submitThen(List.of(job), job.reply.thenApply(Answer::orThrow));
  }

  /** Nothing here holds on to a job, so its answer is garbage once {@code keep} has seen it. */
  <T> CompletableFuture<List<T>> executeAllAsync(List<Command> commands, Function<Result, T> keep) {
    List<Job> jobs = Job.of(commands, false);
    List<CompletableFuture<T>> kept = jobs.stream().map(job -> job.reply.thenApply(keep)).toList();
    return submitThen(
        jobs,
        CompletableFuture.allOf(kept.toArray(CompletableFuture<?>[]::new))
            .thenApply(unused -> kept.stream().map(CompletableFuture::join).toList()));
  }

  private <T> CompletableFuture<T> submitThen(List<Job> jobs, CompletableFuture<T> result) {
    try {
      writer.submit(jobs);
      return result;
    } catch (UnavailableException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** The writer can be stuck on a silent connection, and its callers need not be. */
  private Answer await(Job job) {
    try {
      while (!node.host().await(job.reply, CHECK_HEALTH_MILLIS)) {
        Optional<String> problem = node.health().problem();
        if (problem.isPresent()) {
          throw new UnavailableException(
              problem.get() + "; the command may still take effect", null);
        }
      }
      return job.reply.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("interrupted; the command may still take effect", e);
    }
  }
}

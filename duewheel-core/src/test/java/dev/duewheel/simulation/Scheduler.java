package dev.duewheel.simulation;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * Runs real threads one at a time, on virtual time. A thread keeps its turn until it sleeps or
 * parks; the turn then goes to whichever is due first, and the clock jumps there. All delays are
 * drawn from one seeded source, so the seed decides every interleaving.
 *
 * <p>Only the thread that has the turn touches anything, so no state of the simulation needs a
 * lock.
 */
final class Scheduler {
  static final long MICRO = 1_000;
  static final long MILLI = 1_000_000;
  static final long SECOND = 1_000_000_000;

  private static final long FOR_EVER = Long.MAX_VALUE;
  private static final int MAX_SPINS = 1_000_000;

  final Random random;

  /** The threads that stand outside every node. */
  final Group world = new Group();

  private final TreeSet<Strand> waiting =
      new TreeSet<>(
          Comparator.<Strand>comparingLong(strand -> strand.dueAt)
              .thenComparingInt(strand -> strand.number));
  private final Semaphore ended = new Semaphore(0);
  private long now;
  private int strands;
  private int spins;
  private boolean over;
  private Throwable failure;

  /** Threads that are killed and frozen together. */
  static final class Group {
    boolean dead;
    long frozenUntil;
  }

  /** Unwinds a thread of a dead group. Whatever it still does on the way must have no effect. */
  static final class Killed extends Error {
    Killed() {
      super("killed", null, false, false);
    }
  }

  /** A thread that runs only in its turn. */
  final class Strand extends Thread {
    final CompletableFuture<Void> done = new CompletableFuture<>();

    private final Group group;
    private final Runnable body;
    private final int number = strands++;
    private final Semaphore turn = new Semaphore(0);
    private long dueAt;
    private boolean parked;
    private boolean permit;

    private Strand(Group group, String name, Runnable body) {
      super(name);
      this.group = group;
      this.body = body;
      setDaemon(true);
    }

    @Override
    public synchronized void start() {
      enqueue(this, now + wakeUpNanos());
      super.start();
    }

    @Override
    public void interrupt() {
      super.interrupt();
      // A semaphore interrupts its own thread, to put back an interrupt that it swallowed.
      if (!equals(Thread.currentThread())) {
        unpark(this);
      }
    }

    @Override
    public void run() {
      turn.acquireUninterruptibly();
      try {
        requireAlive();
        body.run();
      } catch (Throwable e) {
        if (!group.dead) {
          fail(e);
        }
      }
      done.complete(null);
      passTurn();
    }
  }

  Scheduler(long seed) {
    // Neighbouring seeds would otherwise begin with nearly the same draws.
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Runs until {@code main} returns or anything fails, and returns the first failure. */
  Optional<Throwable> run(Runnable main) {
    start(
        world,
        "main",
        () -> {
          main.run();
          over = true;
        });
    passTurn();
    ended.acquireUninterruptibly();
    return Optional.ofNullable(failure);
  }

  /** Ends the run. Checks call this, since the engine would swallow what they throw. */
  void fail(Throwable cause) {
    failure = over ? failure : cause;
    over = true;
  }

  long now() {
    return now;
  }

  /** Lets a little time pass without giving up the turn, as code that computes does. */
  long compute() {
    if (++spins > MAX_SPINS) {
      fail(new AssertionError(Thread.currentThread().getName() + " spins"));
      requireAlive();
    }
    now += 50;
    return now;
  }

  Strand newStrand(Group group, String name, Runnable body) {
    return new Strand(group, name, body);
  }

  void start(Group group, String name, Runnable body) {
    newStrand(group, name, body).start();
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  void sleep(long fromNanos, long toNanos) {
    sleep(random.nextLong(fromNanos, toNanos));
  }

  void sleep(long nanos) {
    requireAlive();
    Strand me = current();
    spins = 0;
    enqueue(me, nanos > FOR_EVER - now ? FOR_EVER : now + nanos);
    if (!me.equals(passTurn())) {
      me.turn.acquireUninterruptibly();
    }
    requireAlive();
  }

  void park(long nanos) {
    Strand me = current();
    me.parked = !me.permit && !me.isInterrupted();
    sleep(me.parked ? Math.max(nanos, MICRO) : MICRO);
    me.parked = false;
    me.permit = false;
  }

  void unpark(Thread thread) {
    Strand strand = (Strand) thread;
    strand.permit = true;
    if (strand.parked && waiting.remove(strand)) {
      strand.parked = false;
      enqueue(strand, Math.min(strand.dueAt, now + wakeUpNanos()));
    }
  }

  /** Parks until a future completes or the time is up, and tells whether it completed. */
  boolean await(CompletableFuture<?> future, long timeoutNanos) {
    Strand me = current();
    long began = now;
    var unused = future.whenComplete((value, cause) -> unpark(me));
    while (!future.isDone() && now - began < timeoutNanos) {
      park(timeoutNanos - (now - began));
    }
    return future.isDone();
  }

  /** Sleeps until a condition holds or the time is up, and tells whether it holds. */
  boolean within(long nanos, BooleanSupplier condition) {
    long until = now + nanos;
    boolean holds = condition.getAsBoolean();
    while (!holds && now < until) {
      sleep(10 * MILLI);
      holds = condition.getAsBoolean();
    }
    return holds;
  }

  void kill(Group group) {
    group.dead = true;
    for (Strand strand : List.copyOf(waiting)) {
      if (strand.group.equals(group)) {
        waiting.remove(strand);
        enqueue(strand, now);
      }
    }
  }

  void requireAlive() {
    if (over || current().group.dead) {
      throw new Killed();
    }
  }

  /** Now and then a thread wakes very late, as after a garbage collection. */
  private long wakeUpNanos() {
    return random.nextLong(MICRO, oneIn(200) ? 10 * MILLI : 100 * MICRO);
  }

  private void enqueue(Strand strand, long dueAt) {
    strand.dueAt = dueAt;
    waiting.add(strand);
  }

  /** Returns the strand whose turn it is, having woken it unless it is the caller. */
  private Strand passTurn() {
    Strand next = waiting.pollFirst();
    while (next != null && !over && !next.group.dead && next.group.frozenUntil > next.dueAt) {
      enqueue(next, next.group.frozenUntil + wakeUpNanos());
      next = waiting.pollFirst();
    }
    if (next == null) {
      ended.release();
      return null;
    }
    now = over ? now : Math.max(now, next.dueAt);
    if (!next.equals(Thread.currentThread())) {
      next.turn.release();
    }
    return next;
  }

  private static Strand current() {
    return (Strand) Thread.currentThread();
  }
}

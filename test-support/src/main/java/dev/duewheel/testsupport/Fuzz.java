package dev.duewheel.testsupport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a parser damaged and generated input. It must return a value that passes a check, or refuse
 * in one short line that names the field. Anything else, a hang included, fails with the input.
 *
 * <pre>{@code
 * Fuzz.text("1h 30m", "PT5S")
 *     .refusal(InvalidInputException.class, "by")
 *     .run(text -> Durations.parse("by", text), (text, duration) -> ...);
 * }</pre>
 *
 * <p>{@code -Dfuzz.seed} and {@code -Dfuzz.rounds} set the seed and the length of every such test.
 *
 * @param <I> what the parser reads
 */
public final class Fuzz<I> {
  private static final int MAX_MESSAGE_LENGTH = 700;
  private static final int MAX_SHOWN_LENGTH = 4_000;

  private final long seed = Long.getLong("fuzz.seed", 1);
  private final Random random = new Random(seed);
  private final List<String> samples;
  private final Function<String, I> toInput;
  private final Mutator mutator;
  private int rounds = Integer.getInteger("fuzz.rounds", 4_000);
  private Class<? extends RuntimeException> refusal = Refused.class;
  private Pattern message = Pattern.compile("");
  private @Nullable Function<Random, String> generator;
  private Duration patience = Await.PATIENCE;

  // The thread that runs the rounds writes these, and the one that watches it reads them.
  private volatile int round;
  private volatile String current = "";

  /** Reads one input. */
  public interface Parser<I, T> {
    T parse(I input) throws Exception;
  }

  /** Checks what an input was read as. */
  public interface Oracle<I, T> {
    void check(I input, T value) throws Exception;
  }

  /** Stands for a refusal that is no exception, such as a 400 or an exit status. */
  public static final class Refused extends RuntimeException {
    public Refused(String message) {
      super(message);
    }
  }

  private Fuzz(List<String> samples, boolean bytes, Function<String, I> toInput) {
    this.samples = samples;
    this.toInput = toInput;
    this.mutator = new Mutator(random, samples, bytes);
  }

  /** Begins with texts that the parser accepts. */
  public static Fuzz<String> text(String... samples) {
    return new Fuzz<>(List.of(samples), false, text -> text);
  }

  /** Begins with files that the parser accepts. */
  public static Fuzz<byte[]> bytes(List<byte[]> samples) {
    List<String> texts = samples.stream().map(file -> new String(file, ISO_8859_1)).toList();
    return new Fuzz<>(texts, true, text -> text.getBytes(ISO_8859_1));
  }

  /** Says what a refusal is, and gives a pattern of what its message has before the cause. */
  public Fuzz<I> refusal(Class<? extends RuntimeException> type, String field) {
    refusal = type;
    message = Pattern.compile("(?:" + field + "):? \\S");
    return this;
  }

  /** Makes a quarter of the input from the parser's own grammar. */
  public Fuzz<I> generating(Function<Random, String> generator) {
    this.generator = generator;
    return this;
  }

  /** Runs one round in so many, for a slow parser. */
  public Fuzz<I> slowerBy(int factor) {
    rounds /= factor;
    return this;
  }

  Fuzz<I> patience(Duration patience) {
    this.patience = patience;
    return this;
  }

  /** Runs the samples, which must be accepted, and then the rounds, of which some must not. */
  public <T> void run(Parser<I, T> parser, Oracle<I, T> oracle) {
    FutureTask<Integer> refusals = new FutureTask<>(() -> countRefusals(parser, oracle));
    Thread thread = new Thread(refusals, "fuzz");
    thread.setDaemon(true);
    thread.start();
    int refused = await(refusals);
    System.out.printf("fuzz: %d of %d inputs refused, with seed %d%n", refused, rounds, seed);
    if (refused == 0) {
      throw new AssertionError("None of " + rounds + " inputs was refused, with seed " + seed);
    }
  }

  private <T> int countRefusals(Parser<I, T> parser, Oracle<I, T> oracle) throws Exception {
    int refused = 0;
    for (int i = -samples.size(); i < rounds && !Thread.interrupted(); i++) {
      round = i;
      current = i < 0 ? samples.get(-i - 1) : next();
      I input = toInput.apply(current);
      T value;
      try {
        value = parser.parse(input);
      } catch (RuntimeException e) {
        if (i < 0 || !refusal.isInstance(e)) {
          throw e;
        }
        requireClear(String.valueOf(e.getMessage()));
        refused++;
        continue;
      }
      oracle.check(input, value);
    }
    return refused;
  }

  private String next() {
    if (generator != null && random.nextInt(4) == 0) {
      return generator.apply(random);
    }
    return random.nextInt(10) == 0 ? mutator.shuffled() : mutator.damaged();
  }

  private void requireClear(String text) {
    if (!message.matcher(text).lookingAt()) {
      throw new AssertionError("The refusal names no field: " + show(text));
    }
    if (text.length() > MAX_MESSAGE_LENGTH || text.chars().anyMatch(Character::isISOControl)) {
      throw new AssertionError("The refusal is not one short line: " + show(text));
    }
  }

  private int await(FutureTask<Integer> refusals) {
    try {
      for (int seen = Integer.MIN_VALUE; seen != round; ) {
        seen = round;
        try {
          return refusals.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          // A long run is no hang, so long as its rounds go on.
        }
      }
      throw new AssertionError("It hangs " + where());
    } catch (ExecutionException e) {
      throw new AssertionError("It fails " + where() + "\n" + e.getCause(), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("Interrupted " + where(), e);
    } finally {
      refusals.cancel(true);
    }
  }

  private String where() {
    return "in round " + round + " with -Dfuzz.seed=" + seed + ", on " + show(current);
  }

  private static String show(String text) {
    return text.chars()
        .limit(MAX_SHOWN_LENGTH)
        .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : "\\u%04x".formatted(c))
        .collect(Collectors.joining("", "<", text.length() > MAX_SHOWN_LENGTH ? "...>" : ">"));
  }
}

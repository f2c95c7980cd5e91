package dev.duewheel.testsupport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages valid samples, and strings their pieces together anew. */
final class Mutator {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern LINE = Pattern.compile("[^\n]*\n");
  private static final Pattern VALUE = Pattern.compile("\"[^\"\n]*\"|[\\w.:+-]+");
  private static final Pattern PIECE = Pattern.compile("(?s)\\d+|\\p{L}+|.");
  private static final List<String> NOISE =
      pieces(Pattern.compile("(?s)."), "019 ,.:;=-+*/?#&!|%@$'\"\\{}[]\n\r\t\0é٣İ😀\ud83d\ufeff");
  private static final List<String> NUMBERS =
      List.of(
          ("0 1 -1 7 12 13 24 29 31 32 59 60 255 256 1969 1970 9999 10000 0.0001 1e9 1e999999999"
                  + " 2147483647 2147483648 253402300799999 253402300800000 9223372036854775807"
                  + " 9223372036854775808 -9223372036854775808")
              .split(" ", -1));
  private static final List<String> VALUES =
      List.of("", "\"\"", "null", "true", "[]", "{}", "[[]]", "\"\\u0000\"", "\"\\ud800\"", "-0");

  private final Random random;
  private final List<String> samples;
  private final boolean bytes;
  private final List<String> values = new ArrayList<>();
  private final List<String> pieces = new ArrayList<>();

  /** With {@code bytes}, each character of a sample, and of a result, stands for one byte. */
  Mutator(Random random, List<String> samples, boolean bytes) {
    this.random = random;
    this.samples = samples;
    this.bytes = bytes;
    for (String sample : samples) {
      values.addAll(pieces(VALUE, sample));
      pieces.addAll(pieces(PIECE, sample));
    }
  }

  /** Returns a sample after one edit, or now and then a few. */
  String damaged() {
    String text = pick(samples);
    do {
      text = edit(text);
    } while (random.nextInt(3) == 0 && text.length() < 100_000);
    return text;
  }

  /** Returns pieces of the samples in any order. */
  String shuffled() {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(16); left > 0; left--) {
      text.append(random.nextInt(8) == 0 ? noise() : pick(pieces));
    }
    return text.toString();
  }

  private String edit(String text) {
    int from = random.nextInt(text.length() + 1);
    int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 2 : 12));
    String before = text.substring(0, from);
    String after = text.substring(to);
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> before + noise() + after;
      case 3 -> before + after;
      case 4 -> before + text.substring(from, to).repeat(2 << random.nextInt(9)) + after;
      case 5 -> random.nextBoolean() ? before : before + pick(pieces) + after;
      case 6, 7, 8 -> replace(NUMBER, text, pick(NUMBERS));
      case 9, 10 -> replace(NUMBER, text, Integer.toString(random.nextInt(40)));
      case 11 -> replace(VALUE, text, pick(VALUES));
      case 12, 13 -> replace(VALUE, text, values.isEmpty() ? "" : pick(values));
      case 14 -> replace(PIECE, text, pick(pieces));
      default -> {
        List<String> lines = pieces(LINE, pick(samples) + "\n");
        yield replace(LINE, text, pick(lines).repeat(random.nextInt(3)));
      }
    };
  }

  private String replace(Pattern part, String text, String replacement) {
    List<MatchResult> found = part.matcher(text).results().toList();
    if (found.isEmpty()) {
      return text + noise();
    }
    MatchResult one = pick(found);
    return text.substring(0, one.start()) + replacement + text.substring(one.end());
  }

  private String noise() {
    if (!bytes) {
      return pick(NOISE);
    }
    return random.nextInt(4) == 0
        ? String.valueOf((char) random.nextInt(256))
        : new String(pick(NOISE).getBytes(UTF_8), ISO_8859_1);
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<String> pieces(Pattern piece, String text) {
    return piece.matcher(text).results().map(MatchResult::group).toList();
  }
}

package dev.duewheel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The bearer tokens, and the dashboard's sessions.
 *
 * <p>A session is its end time, signed with the token that opened it. So nothing is stored, every
 * node honours it, and withdrawing a token ends its sessions.
 */
public final class Tokens {
  static final Duration SESSION_LENGTH = Duration.ofHours(12);
  private static final Pattern SESSION = Pattern.compile("(\\d{1,18})\\.[\\w-]+");

  private final Map<String, Access> grants = new LinkedHashMap<>();
  private final Clock clock;

  public Tokens(List<String> full, List<String> readOnly, Clock clock) {
    full.forEach(token -> grants.put(token, Access.FULL));
    readOnly.forEach(token -> grants.put(token, Access.READ));
    this.clock = clock;
  }

  public boolean isEmpty() {
    return grants.isEmpty();
  }

  Access ofToken(String given) {
    return match(given, token -> token);
  }

  Access ofSession(String given) {
    Matcher session = SESSION.matcher(given);
    if (!session.matches()) {
      return Access.NONE;
    }
    long endSeconds = Long.parseLong(session.group(1));
    return endSeconds > clock.instant().getEpochSecond()
        ? match(given, token -> session(token, endSeconds))
        : Access.NONE;
  }

  String openSession(String token) {
    return session(token, clock.instant().plus(SESSION_LENGTH).getEpochSecond());
  }

  /** Compares with every token, in a time that depends only on the length of what was given. */
  private Access match(String given, UnaryOperator<String> expected) {
    byte[] bytes = given.getBytes(UTF_8);
    Access access = Access.NONE;
    for (Map.Entry<String, Access> grant : grants.entrySet()) {
      if (MessageDigest.isEqual(bytes, expected.apply(grant.getKey()).getBytes(UTF_8))) {
        access = grant.getValue();
      }
    }
    return access;
  }

  private static String session(String token, long endSeconds) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(token.getBytes(UTF_8), mac.getAlgorithm()));
      byte[] signature = mac.doFinal(("duewheel session until " + endSeconds).getBytes(UTF_8));
      return endSeconds + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has HmacSHA256", e);
    }
  }
}

package dev.duewheel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.InvalidInputException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One secret of Standard Webhooks' symmetric scheme, {@code v1}. */
final class SigningKey {
  private static final Logger LOG = LoggerFactory.getLogger(SigningKey.class);
  private static final int MIN_BYTES = 24;
  private static final String PREFIX = "whsec_";
  private static final String ALGORITHM = "HmacSHA256";

  private final SecretKeySpec key;

  private SigningKey(byte[] key) {
    this.key = new SecretKeySpec(key, ALGORITHM);
  }

  static SigningKey parse(String secret) {
    // A secret read from a file often ends in a line break.
    String text = secret.strip();
    if (!text.startsWith(PREFIX)) {
      throw refusal("does not start with " + PREFIX);
    }
    byte[] key;
    try {
      key = Base64.getDecoder().decode(text.substring(PREFIX.length()));
    } catch (IllegalArgumentException e) {
      throw refusal("is not base64 after " + PREFIX);
    }
    if (key.length == 0) {
      throw refusal("has nothing after " + PREFIX);
    }
    if (key.length < MIN_BYTES) {
      // Not refused, since it may be the receiver who chose it.
      LOG.warn("A webhook secret has fewer than the {} bytes that keep it from guesses", MIN_BYTES);
    }
    return new SigningKey(key);
  }

  String sign(String id, String timestamp, byte[] body) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      mac.update((id + '.' + timestamp + '.').getBytes(UTF_8));
      return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM cannot sign with " + ALGORITHM, e);
    }
  }

  private static InvalidInputException refusal(String cause) {
    return new InvalidInputException(
        "secret", cause + "; make one with: echo whsec_$(openssl rand -base64 32)");
  }
}

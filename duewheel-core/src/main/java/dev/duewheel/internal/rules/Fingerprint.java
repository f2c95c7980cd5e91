package dev.duewheel.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** A 64-bit digest of a request. It is stored, so what goes into it must never change. */
final class Fingerprint {
  private final MessageDigest digest;
  private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);

  Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  Fingerprint add(long value) {
    digest.update(number.clear().putLong(value).flip());
    return this;
  }

  Fingerprint add(boolean value) {
    digest.update((byte) (value ? 1 : 0));
    return this;
  }

  /** Ends the text with a zero byte, which no key and no JSON text holds. */
  Fingerprint add(String text) {
    digest.update(text.getBytes(UTF_8));
    return add(false);
  }

  Fingerprint add(List<Long> values) {
    values.forEach(value -> add(true).add(value));
    return add(false);
  }

  Fingerprint add(Due due) {
    return add(due.fixed()).add(due.millis());
  }

  long value() {
    return ByteBuffer.wrap(digest.digest()).getLong();
  }
}

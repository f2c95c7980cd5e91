package dev.duewheel.internal.store;

import dev.duewheel.StoreException;

/**
 * The version of the packed columns. Each packed value starts with it, so a release that changes a
 * layout raises it, and goes on reading the old ones.
 */
final class Format {
  private static final int CURRENT = 1;

  private Format() {}

  static Packer begin(Packer out) {
    return out.number(CURRENT);
  }

  static Unpacker begin(Unpacker in) {
    long format = in.number();
    if (format != CURRENT) {
      throw new StoreException(
          "a stored row has format " + format + ", which a later release wrote; upgrade Duewheel",
          null);
    }
    return in;
  }
}

package dev.duewheel.server.http;

import java.util.concurrent.atomic.AtomicLong;

/** Bounds the bytes of all the bodies that are being read or answered. */
final class BodyBudget {
  /** Bodies up to this size may take the last of the budget, so large ones cannot starve them. */
  private static final int SMALL_BYTES = 16 * 1024;

  private static final int KEPT_FOR_SMALL_BYTES = 2 * 1024 * 1024;

  private final AtomicLong freeBytes;

  /** Takes the bytes that bodies of any size may share. */
  BodyBudget(long bytes) {
    this.freeBytes = new AtomicLong(bytes + KEPT_FOR_SMALL_BYTES);
  }

  /** A body is held as bytes, as text and as commands: up to eight times its size at the peak. */
  static BodyBudget forThisHeap() {
    return new BodyBudget(Math.max(BodyReader.MAX_BYTES, Runtime.getRuntime().maxMemory() / 16));
  }

  /** Lets a body grow from one size to another, if there is room. */
  boolean tryGrow(int fromBytes, int toBytes) {
    long floor = toBytes <= SMALL_BYTES ? 0 : KEPT_FOR_SMALL_BYTES;
    int more = toBytes - fromBytes;
    return freeBytes.getAndUpdate(free -> free - more >= floor ? free - more : free) - more
        >= floor;
  }

  void release(int bytes) {
    freeBytes.addAndGet(bytes);
  }
}

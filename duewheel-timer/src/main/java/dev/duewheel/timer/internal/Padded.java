package dev.duewheel.timer.internal;

/** Puts two cache lines before a subclass's fields, so that stripes do not share lines. */
@SuppressWarnings("unused")
abstract class Padded {
  private int gapAfterHeader;
  private long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15;
}

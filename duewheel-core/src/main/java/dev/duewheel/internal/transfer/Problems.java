package dev.duewheel.internal.transfer;

/** Takes the faults of a file, so that one run can report them all. */
@FunctionalInterface
public interface Problems {
  void add(long line, String cause);
}

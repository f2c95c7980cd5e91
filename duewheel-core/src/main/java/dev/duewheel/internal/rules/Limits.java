package dev.duewheel.internal.rules;

import dev.duewheel.InvalidInputException;
import dev.duewheel.TooLargeException;

/** The contract's bounds and defaults. */
public final class Limits {
  public static final int MAX_SUBTASKS = 100_000;
  public static final int MAX_BATCH = 10_000;
  public static final int MAX_PAGE = 1_000;
  public static final int MAX_OFFSETS = 32;
  public static final int MAX_UNFINISHED = 100;
  public static final String DEFAULT_TOPIC = "default";
  public static final String NO_PAYLOAD = "null";

  private Limits() {}

  public static void requireRoomForSubtask(int subtaskCount) {
    if (subtaskCount >= MAX_SUBTASKS) {
      throw new TooLargeException("subtasks", "a deadline holds at most " + MAX_SUBTASKS);
    }
  }

  public static void requireAtMost(String field, int size, int max) {
    if (size > max) {
      throw new TooLargeException(field, size + " are too many; send at most " + max + " at once");
    }
  }

  public static int requireCount(String field, int count, int max) {
    if (count < 1 || count > max) {
      throw new InvalidInputException(field, count + " is not from 1 to " + max);
    }
    return count;
  }
}

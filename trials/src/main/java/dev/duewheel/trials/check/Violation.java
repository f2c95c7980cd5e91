package dev.duewheel.trials.check;

/** A failed check. Its subject is a key, a fault, or the run. */
public record Violation(Check check, String subject, String what) {
  @Override
  public String toString() {
    return check.heading() + ": " + subject + ": " + what;
  }
}

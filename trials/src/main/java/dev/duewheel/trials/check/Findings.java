package dev.duewheel.trials.check;

import java.util.List;

/** Takes the violations that concern one subject. */
record Findings(String subject, List<Violation> violations) {
  void add(Check check, String what) {
    violations.add(new Violation(check, subject, what));
  }
}

package dev.duewheel.trials.check;

/** The ways in which a run can fail. */
public enum Check {
  LOST_STATE("Acknowledged changes lost"),
  LOST_EVENT("Events lost"),
  EARLY("Early"),
  VERDICT("Verdicts that differ"),
  UNASKED("Changes unasked, or made twice"),
  ORDER("Out of order"),
  IDENTITY("Ids or bodies that differ"),
  REPLY("Replies that no fault explains"),
  STUCK("Stuck or broken off"),
  NOT_INJECTED("Faults NOT INJECTED");

  private final String heading;

  Check(String heading) {
    this.heading = heading;
  }

  public String heading() {
    return heading;
  }
}

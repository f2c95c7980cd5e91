// Says in a sentence why a deadline stands as it does.

import { now } from "../lib/clock.js";
import { duration, instant, roughly, span } from "../lib/format.js";
import { t } from "../lib/language.js";
import { millis } from "../model/durations.js";
import { timeline } from "../model/timeline.js";
import { allFinished } from "../model/upcoming.js";

/** @import { Deadline, Story } from "../lib/types.js" */

const NAMED_SUBTASKS = 3;

/** @param {Story} story */
export function why(story) {
  const { deadline } = story;
  const stoppedAt = deadline.closedAt ?? deadline.pausedAt ?? deadline.dueAt;
  const at = instant(stoppedAt);
  const left = roughly(Date.parse(deadline.expiresAt) - Date.parse(stoppedAt));
  switch (deadline.state) {
    case "open":
      return whyOpen(deadline);
    case "paused":
      // The time left by the wall clock is not the working time left.
      return deadline.calendar ? t.why.paused(at) : t.why.pausedWith(at, left);
    case "expired":
      return whyExpired(story, at).filter(Boolean).join(t.why.between);
    case "completed": {
      const verdict = story.events.find((entry) => entry.type === "deadline.completed");
      const byWork = deadline.subtaskCount > 0 && verdict?.openSubtasks === 0;
      return byWork ? t.why.completedByWork(at) : t.why.completed(at, left);
    }
    case "cancelled":
      return t.why.cancelled(at);
  }
}

/** @param {Deadline} deadline */
function whyOpen(deadline) {
  const dueAt = instant(deadline.dueAt);
  if (deadline.subtaskCount === 0) return t.why.running(dueAt);
  if (allFinished(deadline)) return t.why.willComplete(dueAt);
  const work = t.why.unfinished(deadline.openSubtasks, deadline.subtaskCount);
  return deadline.expiresAt > deadline.dueAt
    ? t.why.willExtend(work, dueAt, instant(deadline.expiresAt))
    : t.why.willExpire(work, dueAt);
}

/**
 * @param {Story} story
 * @param {string} at
 */
function whyExpired(story, at) {
  const { deadline } = story;
  const acknowledged = deadline.acknowledged && t.why.acknowledged;
  if (deadline.subtaskCount === 0) return [t.why.expiredIdle(at), acknowledged];
  const verdict = story.events.find((entry) => entry.type === "deadline.expired");
  if (!verdict) return [t.why.expired(at), acknowledged];

  const names = verdict.unfinished.slice(0, NAMED_SUBTASKS);
  const { grants, pauses } = timeline(story, now());
  const bought = grants.reduce((sum, each) => sum + (each.kind === "allowance" ? each.by : 0), 0);
  const paused = pauses.reduce((sum, each) => sum + each.to - each.from, 0);
  const ran = Date.parse(deadline.dueAt) - Date.parse(deadline.startedAt) - paused;
  const limit = deadline.calendar ? null : deadline.maxTimeout;
  return [
    t.why.expiredBecause(at, names, verdict.openSubtasks - names.length),
    bought > 0 && t.why.bought(span(bought)),
    limit && ran >= millis(limit) && t.why.limited(duration(limit)),
    allFinished(deadline) && t.why.finishedLate,
    acknowledged,
  ];
}

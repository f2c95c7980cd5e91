CREATE TABLE ${prefix}migration (
  version INTEGER NOT NULL,
  PRIMARY KEY (version)
) WITHOUT ROWID;

-- Times are epoch milliseconds.
-- phase: 0 open, 1 expired with escalations to come, 2 paused, 3 expired, 4 completed, 5 cancelled.
-- wake_at: in phases 0 and 1, the next thing to happen; in the others, the last use.
CREATE TABLE ${prefix}deadline (
  id TEXT NOT NULL,
  phase INTEGER NOT NULL,
  wake_at INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  enqueued INTEGER NOT NULL,
  body BLOB NOT NULL,
  recent_events BLOB NOT NULL,
  topic TEXT NOT NULL,
  payload TEXT NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX ${prefix}deadline_by_wake ON ${prefix}deadline (phase, wake_at, id);

-- finished_at is -1 while the subtask is unfinished.
CREATE TABLE ${prefix}subtask (
  deadline_id TEXT NOT NULL,
  id TEXT NOT NULL,
  allowance INTEGER NOT NULL,
  added_at INTEGER NOT NULL,
  round_number INTEGER NOT NULL,
  finished_at INTEGER NOT NULL,
  late INTEGER NOT NULL,
  PRIMARY KEY (deadline_id, id)
) WITHOUT ROWID;

CREATE TABLE ${prefix}history (
  deadline_id TEXT NOT NULL,
  last_sequence INTEGER NOT NULL,
  events BLOB NOT NULL,
  PRIMARY KEY (deadline_id, last_sequence)
) WITHOUT ROWID;

-- Idempotency keys.
CREATE TABLE ${prefix}request (
  deadline_id TEXT NOT NULL,
  id TEXT NOT NULL,
  recorded_at INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL,
  PRIMARY KEY (deadline_id, id)
) WITHOUT ROWID;
CREATE INDEX ${prefix}request_by_age ON ${prefix}request (recorded_at);

-- phase: 0 running, 2 paused or past its end, 5 deleted.
CREATE TABLE ${prefix}schedule (
  id TEXT NOT NULL,
  phase INTEGER NOT NULL,
  wake_at INTEGER NOT NULL,
  body BLOB NOT NULL,
  topic TEXT NOT NULL,
  payload TEXT NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX ${prefix}schedule_by_wake ON ${prefix}schedule (phase, wake_at, id);

CREATE TABLE ${prefix}calendar (
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  definition TEXT NOT NULL,
  PRIMARY KEY (name, version)
);

CREATE TABLE ${prefix}target (
  name TEXT NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (name)
) WITHOUT ROWID;

-- kind: 0 deadline, 1 schedule. state: 0 pending, 1 failing, 2 parked.
-- owner: the node that is pushing the row, or 0.
CREATE TABLE ${prefix}outbox (
  subject TEXT NOT NULL,
  kind INTEGER NOT NULL,
  target TEXT NOT NULL,
  sequence_number INTEGER NOT NULL,
  state INTEGER NOT NULL,
  owner INTEGER NOT NULL,
  attempt_at INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  failing_since INTEGER NOT NULL,
  last_error TEXT NOT NULL,
  stored_at INTEGER NOT NULL,
  event BLOB NOT NULL,
  PRIMARY KEY (subject, kind, target, sequence_number)
) WITHOUT ROWID;
CREATE INDEX ${prefix}outbox_by_due ON ${prefix}outbox (state, target, owner, attempt_at, subject, kind, sequence_number);

CREATE TABLE ${prefix}node (
  id INTEGER NOT NULL,
  name TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (id)
) WITHOUT ROWID;

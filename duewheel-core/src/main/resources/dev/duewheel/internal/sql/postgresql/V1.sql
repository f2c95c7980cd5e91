CREATE TABLE ${prefix}migration (
  version SMALLINT NOT NULL,
  PRIMARY KEY (version)
);

-- Times are epoch milliseconds.
-- phase: 0 open, 1 expired with escalations to come, 2 paused, 3 expired, 4 completed, 5 cancelled.
-- wake_at: in phases 0 and 1, the next thing to happen; in the others, the last use.
CREATE TABLE ${prefix}deadline (
  id TEXT COLLATE "C" NOT NULL,
  phase SMALLINT NOT NULL,
  wake_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  enqueued SMALLINT NOT NULL,
  body BYTEA NOT NULL,
  recent_events BYTEA NOT NULL,
  topic TEXT COLLATE "C" NOT NULL,
  payload TEXT NOT NULL,
  PRIMARY KEY (id)
) WITH (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = off);
CREATE INDEX ${prefix}deadline_by_wake ON ${prefix}deadline (phase, wake_at, id);

-- finished_at is -1 while the subtask is unfinished.
CREATE TABLE ${prefix}subtask (
  deadline_id TEXT COLLATE "C" NOT NULL,
  id TEXT COLLATE "C" NOT NULL,
  allowance BIGINT NOT NULL,
  added_at BIGINT NOT NULL,
  round_number BIGINT NOT NULL,
  finished_at BIGINT NOT NULL,
  late SMALLINT NOT NULL,
  PRIMARY KEY (deadline_id, id)
);

CREATE TABLE ${prefix}history (
  deadline_id TEXT COLLATE "C" NOT NULL,
  last_sequence BIGINT NOT NULL,
  events BYTEA NOT NULL,
  PRIMARY KEY (deadline_id, last_sequence)
);

-- Idempotency keys.
CREATE TABLE ${prefix}request (
  deadline_id TEXT COLLATE "C" NOT NULL,
  id TEXT COLLATE "C" NOT NULL,
  recorded_at BIGINT NOT NULL,
  fingerprint BIGINT NOT NULL,
  PRIMARY KEY (deadline_id, id)
);
CREATE INDEX ${prefix}request_by_age ON ${prefix}request (recorded_at);

-- phase: 0 running, 2 paused or past its end, 5 deleted.
CREATE TABLE ${prefix}schedule (
  id TEXT COLLATE "C" NOT NULL,
  phase SMALLINT NOT NULL,
  wake_at BIGINT NOT NULL,
  body BYTEA NOT NULL,
  topic TEXT COLLATE "C" NOT NULL,
  payload TEXT NOT NULL,
  PRIMARY KEY (id)
) WITH (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = off);
CREATE INDEX ${prefix}schedule_by_wake ON ${prefix}schedule (phase, wake_at, id);

CREATE TABLE ${prefix}calendar (
  name TEXT COLLATE "C" NOT NULL,
  version BIGINT NOT NULL,
  definition TEXT NOT NULL,
  PRIMARY KEY (name, version)
);

CREATE TABLE ${prefix}target (
  name TEXT COLLATE "C" NOT NULL,
  body BYTEA NOT NULL,
  PRIMARY KEY (name)
);

-- kind: 0 deadline, 1 schedule. state: 0 pending, 1 failing, 2 parked.
-- owner: the node that is pushing the row, or 0.
CREATE TABLE ${prefix}outbox (
  subject TEXT COLLATE "C" NOT NULL,
  kind SMALLINT NOT NULL,
  target TEXT COLLATE "C" NOT NULL,
  sequence_number BIGINT NOT NULL,
  state SMALLINT NOT NULL,
  owner BIGINT NOT NULL,
  attempt_at BIGINT NOT NULL,
  attempts BIGINT NOT NULL,
  failing_since BIGINT NOT NULL,
  last_error TEXT NOT NULL,
  stored_at BIGINT NOT NULL,
  event BYTEA NOT NULL,
  PRIMARY KEY (subject, kind, target, sequence_number)
) WITH (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = off);
-- The condition holds for every row. It keeps lookups by key, which name no state, off this index.
CREATE INDEX ${prefix}outbox_by_due ON ${prefix}outbox (state, target, owner, attempt_at, subject, kind, sequence_number)
  WHERE state >= 0;

CREATE TABLE ${prefix}node (
  id BIGINT NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (id)
);

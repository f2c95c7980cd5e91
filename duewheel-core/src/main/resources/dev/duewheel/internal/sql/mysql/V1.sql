CREATE TABLE IF NOT EXISTS ${prefix}migration (
  version SMALLINT NOT NULL,
  PRIMARY KEY (version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- Times are epoch milliseconds.
-- phase: 0 open, 1 expired with escalations to come, 2 paused, 3 expired, 4 completed, 5 cancelled.
-- wake_at: in phases 0 and 1, the next thing to happen; in the others, the last use.
CREATE TABLE IF NOT EXISTS ${prefix}deadline (
  id VARBINARY(1020) NOT NULL,
  phase SMALLINT NOT NULL,
  wake_at BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  enqueued SMALLINT NOT NULL,
  body MEDIUMBLOB NOT NULL,
  recent_events MEDIUMBLOB NOT NULL,
  topic VARBINARY(1020) NOT NULL,
  payload MEDIUMBLOB NOT NULL,
  PRIMARY KEY (id),
  KEY by_wake (phase, wake_at, id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- finished_at is -1 while the subtask is unfinished.
CREATE TABLE IF NOT EXISTS ${prefix}subtask (
  deadline_id VARBINARY(1020) NOT NULL,
  id VARBINARY(1020) NOT NULL,
  allowance BIGINT NOT NULL,
  added_at BIGINT NOT NULL,
  round_number BIGINT NOT NULL,
  finished_at BIGINT NOT NULL,
  late SMALLINT NOT NULL,
  PRIMARY KEY (deadline_id, id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS ${prefix}history (
  deadline_id VARBINARY(1020) NOT NULL,
  last_sequence BIGINT NOT NULL,
  events MEDIUMBLOB NOT NULL,
  PRIMARY KEY (deadline_id, last_sequence)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- Idempotency keys.
CREATE TABLE IF NOT EXISTS ${prefix}request (
  deadline_id VARBINARY(1020) NOT NULL,
  id VARBINARY(1020) NOT NULL,
  recorded_at BIGINT NOT NULL,
  fingerprint BIGINT NOT NULL,
  PRIMARY KEY (deadline_id, id),
  KEY by_age (recorded_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- phase: 0 running, 2 paused or past its end, 5 deleted.
CREATE TABLE IF NOT EXISTS ${prefix}schedule (
  id VARBINARY(1020) NOT NULL,
  phase SMALLINT NOT NULL,
  wake_at BIGINT NOT NULL,
  body MEDIUMBLOB NOT NULL,
  topic VARBINARY(1020) NOT NULL,
  payload MEDIUMBLOB NOT NULL,
  PRIMARY KEY (id),
  KEY by_wake (phase, wake_at, id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS ${prefix}calendar (
  name VARBINARY(1020) NOT NULL,
  version BIGINT NOT NULL,
  definition MEDIUMBLOB NOT NULL,
  PRIMARY KEY (name, version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS ${prefix}target (
  name VARBINARY(800) NOT NULL,
  body MEDIUMBLOB NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- kind: 0 deadline, 1 schedule. state: 0 pending, 1 failing, 2 parked.
-- owner: the node that is pushing the row, or 0.
CREATE TABLE IF NOT EXISTS ${prefix}outbox (
  subject VARBINARY(1020) NOT NULL,
  kind SMALLINT NOT NULL,
  target VARBINARY(800) NOT NULL,
  sequence_number BIGINT NOT NULL,
  state SMALLINT NOT NULL,
  owner BIGINT NOT NULL,
  attempt_at BIGINT NOT NULL,
  attempts BIGINT NOT NULL,
  failing_since BIGINT NOT NULL,
  last_error MEDIUMBLOB NOT NULL,
  stored_at BIGINT NOT NULL,
  event MEDIUMBLOB NOT NULL,
  PRIMARY KEY (subject, kind, target, sequence_number),
  KEY by_due (state, target, owner, attempt_at, subject, kind, sequence_number)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS ${prefix}node (
  id BIGINT NOT NULL,
  name VARBINARY(1020) NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE attendance.lock_change (
  month      date NOT NULL,
  step       integer NOT NULL,
  locked     boolean NOT NULL,
  revision   integer NOT NULL,
  changed_by text NOT NULL,
  reason     text,
  changed_at timestamptz NOT NULL,
  PRIMARY KEY (month, step)
);

-- Freezes and unfreezes travel on two topics, so the last to arrive need not be the last to happen.
CREATE VIEW attendance.month_lock AS
SELECT DISTINCT ON (month) * FROM attendance.lock_change ORDER BY month, step DESC;

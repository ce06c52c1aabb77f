CREATE TABLE notification.mail (
  month       date NOT NULL,
  employee_id text COLLATE "C" NOT NULL CHECK (employee_id <> ''),
  event_id    uuid NOT NULL,
  name        text NOT NULL,
  address     text,
  status      text NOT NULL CHECK (status IN ('PENDING', 'SENT', 'NO_ADDRESS', 'BAD_ADDRESS', 'REJECTED')),
  attempts    integer NOT NULL DEFAULT 0,
  -- The SMTP code of the last refusal.
  reply_code  integer,
  due_at      timestamptz NOT NULL DEFAULT now(),
  sent_at     timestamptz,
  PRIMARY KEY (month, employee_id)
);
CREATE INDEX mail_due ON notification.mail (due_at) WHERE status = 'PENDING';

CREATE TABLE notification.month (month date PRIMARY KEY);

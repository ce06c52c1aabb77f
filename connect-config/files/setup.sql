-- Hands waybill.outbox over to Kafka Connect. Run it once, as the table's owner, before the connector is created.
BEGIN;

-- Waits for every transaction that has written to the outbox.
LOCK waybill.outbox;

DO $$
BEGIN
  IF EXISTS (SELECT FROM pg_replication_slots WHERE database = current_database() AND slot_name LIKE 'waybill%') THEN
    RAISE 'A Waybill slot exists in this database. Stop the relay and run "waybill retire" first.';
  END IF;
  IF EXISTS (SELECT FROM waybill.held_key WHERE owner = 'relay') OR EXISTS (
       SELECT FROM (SELECT run, xid FROM waybill.outbox WHERE bundle IS NOT NULL OR payload_binary IS NOT NULL
                    UNION ALL SELECT run, xid FROM waybill.outbox_removed) o
       WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid)) THEN
    RAISE 'The outbox has unsent events that only the relay can send. Let the relay finish first.';
  END IF;
END $$;

-- The outbox starter writes plain rows when it sees the first of these. Any other writer is refused.
ALTER TABLE waybill.outbox
  ADD CONSTRAINT plain_rows_only CHECK (bundle IS NULL) NOT VALID,
  ADD CONSTRAINT connect_sends_text_payloads_only CHECK (payload_binary IS NULL) NOT VALID;

-- With no relay to vouch for rows, these would keep a copy of every one that is cleaned up.
ALTER TABLE waybill.outbox DISABLE TRIGGER keep_unsent_rows, DISABLE TRIGGER keep_unsent_rows_on_truncate;

-- The router makes headers only out of columns.
ALTER TABLE waybill.outbox
  ADD ce_sequence text, ADD ce_dataschema text, ADD ce_correlationid text, ADD ce_causationid text, ADD traceparent text;

CREATE FUNCTION waybill.fill_header_columns() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.ce_sequence := lpad(NEW.era::text, 13, '0') || '.' || lpad(NEW.seq::text, 15, '0') || '.000';
  NEW.ce_dataschema := NEW.headers ->> 'ce_dataschema';
  NEW.ce_correlationid := NEW.headers ->> 'ce_correlationid';
  NEW.ce_causationid := NEW.headers ->> 'ce_causationid';
  NEW.traceparent := NEW.headers ->> 'traceparent';
  RETURN NEW;
END $$;

CREATE TRIGGER fill_header_columns BEFORE INSERT OR UPDATE ON waybill.outbox
FOR EACH ROW EXECUTE FUNCTION waybill.fill_header_columns();

-- What the connector's first snapshot will send.
UPDATE waybill.outbox o SET headers = headers
WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid);

-- The connector does not start without this, so it cannot read a database that allows bundles.
CREATE PUBLICATION waybill_connect FOR TABLE waybill.outbox WITH (publish = 'insert');

COMMIT;

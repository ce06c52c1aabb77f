-- Hands waybill.outbox back to the relay. Stop the writers, let the connector catch up, and delete it first.
BEGIN;
LOCK waybill.outbox;

DROP PUBLICATION waybill_connect;
DROP FUNCTION waybill.fill_header_columns CASCADE;
ALTER TABLE waybill.outbox
  DROP ce_sequence, DROP ce_dataschema, DROP ce_correlationid, DROP ce_causationid, DROP traceparent,
  DROP CONSTRAINT plain_rows_only, DROP CONSTRAINT connect_sends_text_payloads_only,
  ENABLE TRIGGER keep_unsent_rows, ENABLE TRIGGER keep_unsent_rows_on_truncate;

-- Fails while the connector is still reading.
SELECT pg_drop_replication_slot('waybill_connect');
COMMIT;

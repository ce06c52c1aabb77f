-- Raised by the relay, so that the era never falls.
CREATE SEQUENCE waybill.era_floor;
GRANT SELECT ON SEQUENCE waybill.era_floor TO PUBLIC;

-- A restore or a promotion reuses sequence numbers, so ce_sequence starts with a time that rises then.
-- A promoted standby may have started before its primary did, hence the time of its last replay.
CREATE FUNCTION waybill.current_era() RETURNS bigint LANGUAGE sql
RETURN greatest(
  (1000 * date_part('epoch', greatest(pg_postmaster_start_time(), pg_last_xact_replay_timestamp())))::bigint,
  pg_sequence_last_value('waybill.era_floor'));

-- Transaction ids are reused too, but never within one run of the server for one database.
CREATE FUNCTION waybill.current_run() RETURNS bigint LANGUAGE sql STABLE
RETURN hashtextextended(current_database(), (1000000 * date_part('epoch', pg_postmaster_start_time()))::bigint);

CREATE FUNCTION waybill.current_xid() RETURNS bigint LANGUAGE sql STABLE
RETURN pg_current_xact_id()::text::bigint;

-- Not owned by its column, or TRUNCATE ... RESTART IDENTITY would use row numbers again.
CREATE SEQUENCE waybill.outbox_seq CACHE 1 MAXVALUE 999999999999999;
GRANT USAGE ON SEQUENCE waybill.outbox_seq TO PUBLIC;

-- In PL/pgSQL, because a constraint's own expression is parsed and planned again for every INSERT.
CREATE FUNCTION waybill.row_bytes(aggregatetype text, aggregateid text, type text, payload text, payload_binary bytea, headers jsonb)
RETURNS bigint LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN coalesce(octet_length(payload), octet_length(payload_binary), 0)::bigint + coalesce(octet_length(headers::text), 0)
    + octet_length(aggregatetype) + octet_length(aggregateid) + octet_length(type);
END $$;

CREATE TABLE waybill.outbox (
  id             uuid PRIMARY KEY,
  aggregatetype  text NOT NULL,
  aggregateid    text NOT NULL,
  type           text NOT NULL,
  payload        text,
  payload_binary bytea,
  headers        jsonb,
  -- For a bundle: its format's version and its highest event id. id is then its lowest.
  bundle         smallint,
  last_id        uuid,
  event_count    integer NOT NULL DEFAULT 1,
  created_at     timestamptz NOT NULL DEFAULT statement_timestamp(),
  era            bigint NOT NULL DEFAULT waybill.current_era(),
  seq            bigint NOT NULL DEFAULT nextval('waybill.outbox_seq') UNIQUE,
  run            bigint NOT NULL DEFAULT waybill.current_run(),
  xid            bigint NOT NULL DEFAULT waybill.current_xid(),
  -- What had ended when the row was written. It keeps the relay's position small.
  snapshot       text NOT NULL DEFAULT left(pg_current_snapshot()::text, 160),
  CONSTRAINT payload_is_text_or_binary_not_both CHECK (payload IS NULL OR payload_binary IS NULL),
  CONSTRAINT headers_are_a_json_object CHECK (jsonb_typeof(headers) = 'object'),
  -- The relay must be able to hold any row in memory, if only to park it.
  CONSTRAINT row_is_at_most_10_mib CHECK (
    waybill.row_bytes(aggregatetype, aggregateid, type, payload, payload_binary, headers) <= 10485760)
);

CREATE INDEX outbox_bundle_range ON waybill.outbox (last_id) INCLUDE (id) WHERE last_id IS NOT NULL;

-- The default, pglz, is slower than no compression at all.
DO $$
BEGIN
  ALTER TABLE waybill.outbox ALTER payload SET COMPRESSION lz4, ALTER payload_binary SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  ALTER TABLE waybill.outbox ALTER payload SET STORAGE EXTERNAL, ALTER payload_binary SET STORAGE EXTERNAL;
END $$;

-- One row. The leading relay writes it; an operator writes only resume_from.
CREATE TABLE waybill.relay (
  singleton       boolean PRIMARY KEY DEFAULT true CHECK (singleton),
  installation    uuid NOT NULL DEFAULT gen_random_uuid(),
  leader          text,
  leader_since    timestamptz,
  leader_run      bigint,
  checkpoint_at   timestamptz,
  -- The number of the last Kafka transaction known to be committed, and the last stamp on held events.
  position_number bigint NOT NULL DEFAULT 0,
  held_stamp      bigint NOT NULL DEFAULT 0,
  -- The slot is trusted only for this publication, and only as far as the relay itself has confirmed it.
  stream_identity text,
  created_lsn     pg_lsn,
  confirmed_lsn   pg_lsn,
  -- The prefix and routes under which events are held.
  routing         text,
  -- Whether unknown rows of other transactions have been loaded into the outbox.
  rows_copied     boolean NOT NULL DEFAULT false,
  halted_because  text,
  resume_from     text CHECK (resume_from IN ('checkpoint', 'beginning'))
);
INSERT INTO waybill.relay DEFAULT VALUES;

-- The transactions whose events Kafka has, or the relay holds, as of the last checkpoint.
CREATE TABLE waybill.relayed (
  run  bigint PRIMARY KEY,
  xids int8multirange NOT NULL
);

-- The past values of waybill.relayed, kept as long as the events, to tell when each was sent.
CREATE TABLE waybill.checkpoint (
  at   timestamptz NOT NULL DEFAULT statement_timestamp(),
  run  bigint NOT NULL,
  xids int8multirange NOT NULL
);
CREATE INDEX checkpoint_at ON waybill.checkpoint (at);

-- Rows that were deleted or changed before they were relayed, as first written. A repair still needs them.
CREATE TABLE waybill.outbox_removed (LIKE waybill.outbox INCLUDING COMPRESSION INCLUDING STORAGE, PRIMARY KEY (seq));

CREATE FUNCTION waybill.keep_unsent_rows() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF TG_OP = 'TRUNCATE' THEN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
      RAISE EXCEPTION 'waybill.outbox can be truncated only under READ COMMITTED, which sees every unsent event';
    END IF;
    INSERT INTO waybill.outbox_removed
    SELECT * FROM waybill.outbox o
    WHERE NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = o.run AND r.xids @> o.xid)
    ON CONFLICT DO NOTHING;
  ELSIF NOT EXISTS (SELECT FROM waybill.relayed r WHERE r.run = OLD.run AND r.xids @> OLD.xid) THEN
    INSERT INTO waybill.outbox_removed VALUES (OLD.*) ON CONFLICT DO NOTHING;
  END IF;
  RETURN NULL;
END $$;

-- Clean-up deletes only relayed rows, and says so to spare a call per row.
CREATE TRIGGER keep_unsent_rows AFTER UPDATE OR DELETE ON waybill.outbox FOR EACH ROW
WHEN (current_setting('waybill.cleaning_up', true) IS DISTINCT FROM 'on')
EXECUTE FUNCTION waybill.keep_unsent_rows();

CREATE TRIGGER keep_unsent_rows_on_truncate BEFORE TRUNCATE ON waybill.outbox
EXECUTE FUNCTION waybill.keep_unsent_rows();

ALTER TABLE waybill.outbox
  ENABLE ALWAYS TRIGGER keep_unsent_rows, ENABLE ALWAYS TRIGGER keep_unsent_rows_on_truncate;

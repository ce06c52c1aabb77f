-- A key with events held behind it. The state is that of its first event.
CREATE TABLE waybill.held_key (
  id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- 'relay', or a consumer's name.
  owner    text NOT NULL,
  topic    text NOT NULL,
  key_hash bytea NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  -- Null when parked.
  due_at   timestamptz,
  cause    text,
  UNIQUE (owner, topic, key_hash)
);
CREATE INDEX held_key_due ON waybill.held_key (owner, due_at, id) WHERE due_at IS NOT NULL;

CREATE TABLE waybill.held_event (
  position         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  key_id           bigint NOT NULL REFERENCES waybill.held_key,
  event_id         uuid NOT NULL,
  type             text NOT NULL,
  key              bytea,
  value            bytea,
  header_names     bytea[] NOT NULL,
  header_values    bytea[] NOT NULL,
  -- Where a consumer read it; -1 for the relay.
  source_partition integer NOT NULL,
  source_offset    bigint NOT NULL,
  source_timestamp bigint NOT NULL DEFAULT -1,
  -- Too old for its consumer to tell whether it has had it. It holds up no key.
  maybe_duplicate  boolean NOT NULL DEFAULT false,
  held_at          timestamptz NOT NULL DEFAULT statement_timestamp(),
  discard_asked    boolean NOT NULL DEFAULT false,
  -- The relay's Kafka transactions that this row's arrival and release depend on, until their outcome is known.
  held_in          bigint,
  released_in      bigint
);
CREATE INDEX held_event_queue ON waybill.held_event (key_id, position);
CREATE INDEX held_event_id ON waybill.held_event (event_id);
CREATE INDEX held_event_held_in ON waybill.held_event (held_in) WHERE held_in IS NOT NULL;
CREATE INDEX held_event_released_in ON waybill.held_event (released_in) WHERE released_in IS NOT NULL;
CREATE INDEX held_event_discard_asked ON waybill.held_event (key_id) WHERE discard_asked;

CREATE TABLE waybill.discarded_event (
  owner         text NOT NULL,
  topic         text NOT NULL,
  event_id      uuid NOT NULL,
  type          text NOT NULL,
  key           bytea,
  value         bytea,
  header_names  bytea[] NOT NULL,
  header_values bytea[] NOT NULL,
  discarded_at  timestamptz NOT NULL DEFAULT statement_timestamp()
);
CREATE INDEX discarded_event_id ON waybill.discarded_event (event_id);

CREATE TABLE waybill.operator_action (
  id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at       timestamptz NOT NULL DEFAULT statement_timestamp(),
  actor    text NOT NULL,
  action   text NOT NULL,
  owner    text,
  event_id uuid,
  reason   text
);

CREATE VIEW waybill.held AS
SELECT k.owner, k.topic, e.event_id, e.type, e.key, e.position, e.source_partition, e.source_offset, e.held_at,
       CASE WHEN NOT head.is_first THEN 'waiting' WHEN k.due_at IS NULL THEN 'parked' ELSE 'retrying' END AS status,
       CASE WHEN head.is_first THEN k.attempts ELSE 0 END AS attempts,
       CASE WHEN head.is_first THEN k.due_at END AS due_at,
       CASE WHEN head.is_first THEN k.cause END AS cause,
       e.discard_asked
FROM waybill.held_event e
JOIN waybill.held_key k ON k.id = e.key_id
CROSS JOIN LATERAL (
  SELECT e.position = min(f.position) AS is_first FROM waybill.held_event f WHERE f.key_id = e.key_id) head;

-- A row per event, whether it is stored as a plain row or in a bundle.
CREATE VIEW waybill.event AS
SELECT e.id, e.aggregatetype, e.aggregateid, e.type, e.payload, e.payload_binary, e.headers,
       lpad(o.era::text, 13, '0') || '.' || lpad(o.seq::text, 15, '0') || '.' || lpad(e.index::text, 3, '0') AS sequence,
       o.seq, o.bundle IS NOT NULL AS bundled, o.created_at,
       CASE WHEN r.xids @> o.xid THEN (
         SELECT c.at FROM waybill.checkpoint c
         WHERE c.at >= o.created_at AND c.run = o.run AND c.xids @> o.xid ORDER BY c.at LIMIT 1) END AS relayed_by,
       coalesce(
         (SELECT h.status FROM waybill.held h WHERE h.owner = 'relay' AND h.event_id = e.id LIMIT 1),
         (SELECT 'discarded' FROM waybill.discarded_event d WHERE d.owner = 'relay' AND d.event_id = e.id LIMIT 1),
         CASE WHEN r.xids @> o.xid THEN 'sent' ELSE 'pending' END) AS status
FROM waybill.outbox o
LEFT JOIN waybill.relayed r ON r.run = o.run
CROSS JOIN LATERAL (
  SELECT o.id, o.aggregatetype, o.aggregateid, o.type, o.payload, o.payload_binary, o.headers, 0::bigint AS index
  WHERE o.bundle IS NULL
  UNION ALL
  SELECT split_part(entry, E'\x1f', 1)::uuid,
         coalesce(nullif(split_part(entry, E'\x1f', 4), ''), o.aggregatetype),
         split_part(entry, E'\x1f', 2),
         coalesce(nullif(split_part(entry, E'\x1f', 3), ''), o.type),
         CASE WHEN split_part(entry, E'\x1f', 6) = 't' THEN split_part(entry, E'\x1f', 7) END,
         CASE WHEN split_part(entry, E'\x1f', 6) = 'b' THEN decode(split_part(entry, E'\x1f', 7), 'base64') END,
         coalesce(nullif(split_part(entry, E'\x1f', 5), '')::jsonb, o.headers),
         number - 1
  FROM string_to_table(o.payload, E'\x1e') WITH ORDINALITY AS entries (entry, number)
  WHERE o.bundle = 1) e;

-- One event by its id, unpacking only the bundles whose range of ids holds it.
CREATE FUNCTION waybill.find_event(event_id uuid) RETURNS SETOF waybill.event LANGUAGE sql STABLE AS $$
  SELECT * FROM waybill.event
  WHERE id = event_id AND seq = ANY (ARRAY(
    SELECT seq FROM waybill.outbox WHERE id = event_id
    UNION
    SELECT seq FROM waybill.outbox WHERE last_id >= event_id AND id < event_id))
$$;

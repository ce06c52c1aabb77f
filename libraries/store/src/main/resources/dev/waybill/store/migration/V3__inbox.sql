CREATE TABLE waybill.consumer (
  name           text PRIMARY KEY,
  -- The latest event time among the pruned ids. An event no newer may have been processed.
  pruned_through timestamptz
);

CREATE TABLE waybill.subscription (
  consumer      text NOT NULL REFERENCES waybill.consumer ON DELETE CASCADE,
  event_type    text NOT NULL,
  topic         text NOT NULL,
  group_id      text NOT NULL,
  subscribed_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (consumer, event_type)
);

-- Where each consumer reads on. Kafka's committed offsets only follow this table.
CREATE TABLE waybill.consumer_offset (
  consumer      text NOT NULL REFERENCES waybill.consumer ON DELETE CASCADE,
  topic         text NOT NULL,
  partition     integer NOT NULL,
  next_offset   bigint NOT NULL DEFAULT 0,
  -- Where it had got to before any rewind.
  furthest      bigint NOT NULL DEFAULT 0,
  topic_id      text,
  -- Set while Kafka no longer has next_offset: why, and where reading would resume.
  halted        text,
  resume_offset bigint,
  updated_at    timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (consumer, topic, partition),
  CHECK ((halted IS NULL) = (resume_offset IS NULL))
);

-- Each partition has its own primary key on event_id alone, which keeps the index small.
CREATE TABLE waybill.processed_event (
  event_id     uuid NOT NULL,
  event_time   timestamptz NOT NULL,
  processed_at timestamptz NOT NULL DEFAULT now(),
  consumer     text NOT NULL
) PARTITION BY LIST (consumer);

-- The stale-event guard: the newest event admitted for each subject, and every decision.
CREATE TABLE waybill.guard_mark (
  consumer   text COLLATE "C" NOT NULL,
  projection text COLLATE "C" NOT NULL,
  subject    text COLLATE "C" NOT NULL,
  version    text COLLATE "C" NOT NULL,
  event_id   uuid NOT NULL,
  PRIMARY KEY (consumer, projection, subject)
);

CREATE TABLE waybill.guard_audit (
  number        bigint GENERATED ALWAYS AS IDENTITY,
  consumer      text COLLATE "C" NOT NULL,
  projection    text COLLATE "C" NOT NULL,
  subject       text COLLATE "C" NOT NULL,
  event_id      uuid NOT NULL,
  event_type    text NOT NULL,
  version       text NOT NULL,
  superseded_by uuid, -- null if the event was applied
  decided_at    timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (consumer, projection, subject, number)
);
CREATE INDEX ON waybill.guard_audit USING brin (decided_at);

-- Attaching, unlike CREATE TABLE ... PARTITION OF, does not wait for running consumers.
CREATE FUNCTION waybill.register_consumer(consumer_name text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  own_table text := format('waybill.%I', 'processed_event_' || consumer_name);
BEGIN
  INSERT INTO waybill.consumer (name) VALUES (consumer_name) ON CONFLICT DO NOTHING;
  PERFORM FROM waybill.consumer WHERE name = consumer_name FOR NO KEY UPDATE;
  IF to_regclass(own_table) IS NULL THEN
    EXECUTE format(
      'CREATE TABLE %s (LIKE waybill.processed_event INCLUDING DEFAULTS, PRIMARY KEY (event_id))',
      own_table);
    EXECUTE format('CREATE INDEX ON %s USING brin (processed_at)', own_table);
    EXECUTE format(
      'ALTER TABLE waybill.processed_event ATTACH PARTITION %s FOR VALUES IN (%L)',
      own_table, consumer_name);
  END IF;
END $$;

-- Lets a halted consumer go on without what Kafka has lost. Returns the partitions affected.
CREATE FUNCTION waybill.accept_loss(consumer_name text) RETURNS integer
LANGUAGE sql AS $$
  WITH accepted AS (
    UPDATE waybill.consumer_offset
    SET next_offset = resume_offset, resume_offset = NULL, halted = NULL, topic_id = NULL,
        updated_at = now()
    WHERE consumer = consumer_name AND halted IS NOT NULL
    RETURNING 1)
  SELECT count(*)::integer FROM accepted
$$;

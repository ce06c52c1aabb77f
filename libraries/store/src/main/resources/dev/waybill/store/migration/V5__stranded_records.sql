ALTER TABLE waybill.relay
  -- The event topics that the relay has written to, where a takeover looks for an unmarked transaction.
  ADD topics   text[] NOT NULL DEFAULT '{}',
  -- Where Kafka left committed records without their marker, until the relay has sent them again.
  ADD stranded jsonb NOT NULL DEFAULT '[]';

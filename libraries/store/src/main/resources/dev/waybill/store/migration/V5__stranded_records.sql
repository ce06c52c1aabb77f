-- Where Kafka left committed records without their marker, until the relay has sent them again.
ALTER TABLE waybill.relay ADD stranded jsonb NOT NULL DEFAULT '[]';

-- Lets verify and replay find a time range, at almost no cost to writers.
CREATE INDEX outbox_created_at ON waybill.outbox USING brin (created_at) WITH (autosummarize = on);

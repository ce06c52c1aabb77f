package dev.waybill.outbox;

import dev.waybill.events.EventContext;

/** An event with the context that it arose in, which may have closed by the time it is written. */
record Raised(Object event, EventContext context) {}

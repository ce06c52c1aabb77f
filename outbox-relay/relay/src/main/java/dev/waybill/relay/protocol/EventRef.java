package dev.waybill.relay.protocol;

import java.util.UUID;

/** An event, and the number of the outbox row that it came from. */
public record EventRef(UUID id, long seq) {}

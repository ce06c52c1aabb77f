package dev.waybill.store;

import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A serialized event on its way into the outbox.
 *
 * @param payload null for a tombstone
 * @param text whether the payload is UTF-8 text, which SQL can then read
 * @param headers those beyond the ones that the relay derives; events that share a map pack fastest
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy per event would cost.
public record OutboxEvent(
    UUID id,
    String aggregateType,
    String key,
    String type,
    byte @Nullable [] payload,
    boolean text,
    Map<String, String> headers) {}

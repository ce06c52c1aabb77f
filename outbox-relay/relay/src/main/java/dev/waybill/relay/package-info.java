/** The relay: it tails the outbox and publishes to Kafka, exactly once. It needs no framework. */
@NullMarked
package dev.waybill.relay;

import org.jspecify.annotations.NullMarked;

/** Follows events from the outbox through Kafka to each consumer. */
@NullMarked
package dev.waybill.server.audit;

import org.jspecify.annotations.NullMarked;

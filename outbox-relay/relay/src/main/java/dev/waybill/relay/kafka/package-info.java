/** The relay's work in Kafka. Not for use outside the relay. */
@NullMarked
package dev.waybill.relay.kafka;

import org.jspecify.annotations.NullMarked;

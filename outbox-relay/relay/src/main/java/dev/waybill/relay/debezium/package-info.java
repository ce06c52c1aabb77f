/** Reads the WAL with the embedded Debezium engine. Not for use outside the relay. */
@NullMarked
package dev.waybill.relay.debezium;

import org.jspecify.annotations.NullMarked;

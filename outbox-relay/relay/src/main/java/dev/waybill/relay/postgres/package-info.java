/** The relay's work in PostgreSQL. Not for use outside the relay. */
@NullMarked
package dev.waybill.relay.postgres;

import org.jspecify.annotations.NullMarked;

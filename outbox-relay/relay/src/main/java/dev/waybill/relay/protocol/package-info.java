/** The relay's decisions, apart from all I/O. Not for use outside the relay. */
@NullMarked
package dev.waybill.relay.protocol;

import org.jspecify.annotations.NullMarked;

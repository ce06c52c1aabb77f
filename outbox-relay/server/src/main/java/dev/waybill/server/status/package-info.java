/** Reads the state of the relay, its slot and the consumers. */
@NullMarked
package dev.waybill.server.status;

import org.jspecify.annotations.NullMarked;

/**
 * Publishing events in the caller's database transaction. Start at {@link
 * dev.waybill.outbox.Outbox}.
 */
@NullMarked
package dev.waybill.outbox;

import org.jspecify.annotations.NullMarked;

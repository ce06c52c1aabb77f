package dev.waybill.store.held;

/**
 * A held event that is due.
 *
 * @param position its place in the queue of held events
 * @param attempts how often the first event of its key has failed
 */
public record HeldEvent(long position, int attempts, Delivery delivery) {}

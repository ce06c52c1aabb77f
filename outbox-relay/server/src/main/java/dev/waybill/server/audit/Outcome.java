package dev.waybill.server.audit;

/** What became of an event at one place. */
public enum Outcome {
  ARRIVED,
  MISSING,
  DUPLICATED,
  /** A record has its id, but not its key or its payload. */
  ALTERED,
  PARKED,
  IN_FLIGHT,
  DISCARDED,
  /** The evidence has passed its retention. */
  TOO_OLD;

  /** An operator chose a discard, so that is no finding. */
  boolean isFinding() {
    return this != ARRIVED && this != DISCARDED && this != TOO_OLD;
  }
}

package dev.waybill.server.audit;

/** What became of an event at one place. */
public enum Outcome {
  ARRIVED,
  MISSING,
  DUPLICATED,
  PARKED,
  IN_FLIGHT,
  DISCARDED,
  /** The evidence has passed its retention. */
  TOO_OLD;

  /** An operator chose a discard, so that is no finding. */
  boolean isFinding() {
    return this == MISSING || this == DUPLICATED || this == PARKED || this == IN_FLIGHT;
  }
}

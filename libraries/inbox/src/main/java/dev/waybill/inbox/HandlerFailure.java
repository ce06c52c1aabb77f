package dev.waybill.inbox;

import java.util.List;

/**
 * A transaction failed once handlers had been called. What was thrown is not its cause, because
 * Spring logs a transaction's exception when the rollback fails too.
 */
final class HandlerFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Throwable thrown;
  private final boolean inCall;
  private final transient List<Received> suspects;

  HandlerFailure(Throwable thrown, List<Received> suspects, boolean inCall) {
    super("A handler failed", null, false, false);
    this.thrown = thrown;
    this.suspects = suspects;
    this.inCall = inCall;
  }

  /** Whether a call failed, as opposed to what followed the calls. */
  boolean inCall() {
    return inCall;
  }

  Throwable thrown() {
    return thrown;
  }

  /** The events of the call that threw, or of all calls if it came to light only afterwards. */
  List<Received> suspects() {
    return suspects;
  }
}

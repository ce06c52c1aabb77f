package dev.waybill.relay.protocol;

/** The relay cannot tell what has been published, and needs an operator to choose. */
public final class Halt extends RuntimeException {
  Halt(String finding) {
    super(
        finding
            + " The relay has stopped rather than skip or repeat events. If it points at the wrong"
            + " database or cluster, correct that. Otherwise run `waybill resume --from checkpoint`"
            + " to publish all that the database's last checkpoint does not vouch for, or `waybill"
            + " resume --from beginning` to publish every retained event. Either can repeat events,"
            + " which an inbox ignores.");
  }
}

package dev.waybill.relay.protocol;

import dev.waybill.store.held.Delivery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Kafka, as the leader sees it. Anything thrown ends the leader's term. */
public interface Broker {

  /**
   * Kafka will not take a record, however often it is sent.
   *
   * @param wholeTopic whether the same holds for any record of that topic
   */
  record Refusal(String cause, boolean wholeTopic) {}

  /**
   * Where the last transaction was committed but never marked, which strands its records there.
   * Empty if it was not committed, or if a fence has since made Kafka forget that.
   */
  Optional<List<Span>> findStranded();

  /** Shuts out every earlier leader, and aborts all that it has left open or unmarked. */
  void fence();

  /**
   * Commits copies of the relay's records in spans that a fence has aborted.
   *
   * @param ownAmong picks this database's from values of {@code ce_sequence}
   */
  void resend(List<Span> spans, UnaryOperator<Set<String>> ownAmong);

  Optional<Position> readPosition();

  /** Opens a transaction and has it all acknowledged. After a refusal, it is already aborted. */
  Optional<Refusal> prepare(List<Delivery> deliveries, @Nullable Position position);

  /** Returns once readers of every partition can see it. If it throws, the outcome is unknown. */
  void commit();

  void abort();
}

package dev.waybill.relay.protocol;

import dev.waybill.store.held.Delivery;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Kafka, as the leader sees it. Anything thrown ends the leader's term. */
public interface Broker {

  /**
   * Kafka will not take a record, however often it is sent.
   *
   * @param wholeTopic whether the same holds for any record of that topic
   */
  record Refusal(String cause, boolean wholeTopic) {}

  /** Shuts out every earlier leader, and ends its open transaction. */
  void fence();

  Optional<Position> readPosition();

  /** Opens a transaction and has it all acknowledged. After a refusal, it is already aborted. */
  Optional<Refusal> prepare(List<Delivery> deliveries, @Nullable Position position);

  void commit();

  void abort();
}

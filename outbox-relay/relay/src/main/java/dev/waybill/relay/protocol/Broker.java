package dev.waybill.relay.protocol;

import dev.waybill.store.held.Delivery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
   * What the coordinator says of the relay's last transaction. A fence makes it forget a commit.
   */
  enum Outcome {
    OPEN,
    COMMITTED,
    ABORTED_OR_FORGOTTEN
  }

  /** The last transaction, and where it has no marker. If committed, it is stranded there. */
  record Last(Outcome outcome, List<Span> unmarked) {}

  Last last();

  /** Shuts out every earlier leader, and aborts all that it has left open or unmarked. */
  void fence();

  /**
   * Commits copies of the relay's records in spans that a fence has aborted.
   *
   * @return false, with nothing sent, if Kafka no longer has them all
   */
  boolean resend(List<Span> spans, Function<List<EventRef>, Set<EventRef>> ownAmong);

  Optional<Position> readPosition();

  /** Opens a transaction and has it all acknowledged. After a refusal, it is already aborted. */
  Optional<Refusal> prepare(List<Delivery> deliveries, @Nullable Position position);

  /** Returns once readers of every partition can see it. If it throws, the outcome is unknown. */
  void commit();

  void abort();
}

package dev.waybill.inbox;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a bean's method as an event handler. It returns nothing and takes one parameter: {@code E},
 * {@code Envelope<E>}, {@code List<E>} or {@code List<Envelope<E>>}, where {@code E} is an event
 * class or a sealed interface over several.
 *
 * <p>The method runs in the transaction that records the event as processed, so its writes through
 * JDBC or JPA happen once. If it throws they roll back, and the event is retried and in the end
 * parked, with the later events of its key waiting behind it. It may be called again after any
 * rollback or crash, so effects outside the database happen at least once.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Handler {

  /**
   * The name under which progress is stored, and the default Kafka group. Up to 40 lower-case
   * letters, digits and hyphens. Methods that share a name share their transactions.
   */
  String consumer();
}

package dev.waybill.events;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a class, usually a record, to be an event.
 *
 * <p>To be sent to Kafka an event needs an {@link #aggregate} and a {@link #key}. A consumer that
 * reads an event into a class of its own leaves both out.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Event {

  /** What is stored and sent in place of the class name: letters, digits, '.', '_' and '-'. */
  String name();

  /** Raised for a change that old readers cannot follow. Adding a field is no such change. */
  int version() default 1;

  /** The kind of thing that the event happened to, such as "order". */
  String aggregate() default "";

  /** The component, method or field that gives the Kafka key. Events of one key stay in order. */
  String key() default "";

  /** Whether the event goes to the outbox as well as to listeners in this process. */
  boolean external() default true;
}

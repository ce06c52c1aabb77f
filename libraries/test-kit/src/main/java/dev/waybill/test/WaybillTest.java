package dev.waybill.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.core.annotation.AliasFor;

/**
 * A {@link SpringBootTest} with real PostgreSQL and Kafka, a relay, and a {@link TestEvents} bean.
 *
 * <p>Each application context has servers of its own, which start empty and end with it. Test
 * classes that share a context share them, and what is in them.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@SpringBootTest
public @interface WaybillTest {

  /** Where the servers come from. */
  Servers servers() default Servers.EMBEDDED;

  /** How events reach the handlers. */
  Delivery delivery() default Delivery.NORMAL;

  /** See {@link SpringBootTest#properties}. */
  @AliasFor(annotation = SpringBootTest.class)
  String[] properties() default {};

  /** See {@link SpringBootTest#classes}. */
  @AliasFor(annotation = SpringBootTest.class)
  Class<?>[] classes() default {};

  /** See {@link SpringBootTest#webEnvironment}. */
  @AliasFor(annotation = SpringBootTest.class)
  WebEnvironment webEnvironment() default WebEnvironment.MOCK;

  /** Where the servers come from. */
  enum Servers {
    /** Child processes, from Maven artifacts. For Linux and macOS. */
    EMBEDDED,
    /** Docker. Needs {@code testcontainers-postgresql} and {@code testcontainers-kafka}. */
    TESTCONTAINERS
  }

  /** How events reach the handlers. */
  enum Delivery {
    /** As in production when nothing goes wrong. */
    NORMAL,
    /**
     * As on production's worst day. Each event's first transaction is lost just before its commit,
     * and {@link TestEvents#awaitDelivery} has Kafka deliver everything a second time. What a
     * handler writes in its transaction still happens once; anything else happens at least twice.
     */
    HOSTILE
  }
}

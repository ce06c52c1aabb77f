package dev.waybill.consumers.support;

/** The bean that holds one consumer's handlers. */
public interface PayrollConsumer {

  /** Names the consumer's package, Kafka group, schema, migration folder and first page. */
  String name();

  /** One sentence for the overview page. */
  String purpose();
}

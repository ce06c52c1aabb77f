package dev.waybill.server.access;

/** A consumer, or Kafka, about which a report can say nothing. */
public record Unreached(String name, String reason) {}

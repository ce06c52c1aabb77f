package dev.waybill.server.access;

/** A place, such as a consumer or Kafka, that a report could not check. */
public record Unreached(String name, String reason) {}

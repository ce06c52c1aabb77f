package dev.waybill.server.access;

/** The answer of an operation. */
public interface Report {
  Verdict verdict();
}

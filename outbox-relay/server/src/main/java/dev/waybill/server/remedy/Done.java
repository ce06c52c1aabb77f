package dev.waybill.server.remedy;

import dev.waybill.server.access.Report;
import dev.waybill.server.access.Verdict;

/** The answer to a request that changes something. */
public record Done(Verdict verdict, String message) implements Report {
  public Done(String message) {
    this(Verdict.SOUND, message);
  }
}

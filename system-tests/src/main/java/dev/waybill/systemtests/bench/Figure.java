package dev.waybill.systemtests.bench;

import java.util.Locale;

/** What a trial measures. */
enum Figure {
  RATE("%,.0f events/s"),
  P50("p50 %.2f ms"),
  P99("p99 %.2f ms"),
  SECONDS("%.1f s"),
  STARTER("starter %.0f us"),
  BY_HAND("by hand %.0f us"),
  BARE_TABLE("bare table %.0f us");

  private final String format;

  Figure(String format) {
    this.format = format;
  }

  String show(double value) {
    return String.format(Locale.ROOT, format, value);
  }

  /** Above 1 when Waybill wins. */
  double ratio(double waybill, double peer) {
    return this == RATE ? waybill / peer : peer / waybill;
  }
}

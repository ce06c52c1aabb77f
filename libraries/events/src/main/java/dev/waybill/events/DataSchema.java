package dev.waybill.events;

import org.jspecify.annotations.Nullable;

/** The value of the {@code ce_dataschema} header, which carries an event's version. */
public final class DataSchema {
  private static final String PREFIX = "urn:waybill:";

  private DataSchema() {}

  /** The header for a version of an event. Version 1 is sent without it. */
  public static String of(String type, int version) {
    return PREFIX + type + ":" + version;
  }

  /** The version in a header: 1 if there is none, or if it is another producer's schema. */
  public static int versionOf(@Nullable String header) {
    if (header == null || !header.startsWith(PREFIX)) {
      return 1;
    }
    try {
      return Integer.parseInt(header, header.lastIndexOf(':') + 1, header.length(), 10);
    } catch (NumberFormatException e) {
      throw EventFormatException.withoutPayload(
          "The header " + HeaderNames.DATA_SCHEMA + " does not end in a version", e);
    }
  }
}

package dev.waybill.events;

import java.util.Set;

/** The headers of a Kafka record. Those that start with {@code ce_} are CloudEvents attributes. */
public final class HeaderNames {
  /** The event's id, under the name that Debezium's outbox router gives it. */
  public static final String ID = "id";

  /** The version of CloudEvents. */
  public static final String SPEC_VERSION = "ce_specversion";

  /** The event's id. */
  public static final String CE_ID = "ce_id";

  /** A slash and the aggregate's type. */
  public static final String SOURCE = "ce_source";

  /** The event's name. */
  public static final String TYPE = "ce_type";

  /** When the event was written. */
  public static final String TIME = "ce_time";

  /** Text that sorts in the order of a key's events. */
  public static final String SEQUENCE = "ce_sequence";

  /** The media type of the payload. */
  public static final String CONTENT_TYPE = "content-type";

  /** The event's version: see {@link DataSchema}. */
  public static final String DATA_SCHEMA = "ce_dataschema";

  /** Shared by all the events that follow from one request or job. */
  public static final String CORRELATION_ID = "ce_correlationid";

  /** The id of the event whose handler published this one. */
  public static final String CAUSATION_ID = "ce_causationid";

  /** The W3C trace context. */
  public static final String TRACEPARENT = "traceparent";

  /** Vendors' additions to the W3C trace context. */
  public static final String TRACESTATE = "tracestate";

  /** Marks a record that an operator sent again. */
  public static final String REPLAY = "waybill_replay";

  /** The headers that only Waybill may set. */
  public static final Set<String> RESERVED =
      Set.of(
          ID, SPEC_VERSION, CE_ID, SOURCE, TYPE, TIME, SEQUENCE, CONTENT_TYPE, DATA_SCHEMA, REPLAY);

  private HeaderNames() {}
}

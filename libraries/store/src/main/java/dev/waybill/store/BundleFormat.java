package dev.waybill.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Version 1 of a bundle's {@code payload}: entries parted by U+001E, each with seven fields parted
 * by U+001F. They are id, key, type, aggregate type, headers, payload kind and payload. An empty
 * type, aggregate type or headers means the row's. The view {@code waybill.event} reads it too.
 */
final class BundleFormat {
  static final int VERSION = 1;

  /** {@code ce_sequence} has three digits for the index. */
  static final int MAX_EVENTS = 1000;

  private static final byte END_OF_ENTRY = 0x1e;
  private static final byte END_OF_FIELD = 0x1f;
  private static final byte TEXT = 't';
  private static final byte BASE64 = 'b';
  private static final byte TOMBSTONE = 'n';

  private BundleFormat() {}

  /** Nothing is escaped, so an event that holds a separator is stored as a plain row. */
  static boolean canHold(OutboxEvent event) {
    return !event.type().isEmpty()
        && !event.aggregateType().isEmpty()
        && !hasSeparator(event.key())
        && !hasSeparator(event.type())
        && !hasSeparator(event.aggregateType())
        && !(event.text() && event.payload() != null && hasSeparator(event.payload()));
  }

  /** Packs events for a row that has the type, aggregate type and headers of the first. */
  static byte[] pack(List<OutboxEvent> events, int expectedBytes) {
    OutboxEvent first = events.getFirst();
    ByteArrayOutputStream out = new ByteArrayOutputStream(expectedBytes);
    StringBuilder fields = new StringBuilder();
    for (OutboxEvent event : events) {
      fields.setLength(0);
      if (out.size() > 0) {
        fields.append((char) END_OF_ENTRY);
      }
      byte[] payload = event.payload();
      for (String field :
          List.of(
              event.id().toString(),
              event.key(),
              event.type().equals(first.type()) ? "" : event.type(),
              event.aggregateType().equals(first.aggregateType()) ? "" : event.aggregateType(),
              event.headers().equals(first.headers()) ? "" : HeaderJson.write(event.headers()))) {
        fields.append(field).append((char) END_OF_FIELD);
      }
      fields.append((char) (payload == null ? TOMBSTONE : event.text() ? TEXT : BASE64));
      out.writeBytes(fields.append((char) END_OF_FIELD).toString().getBytes(UTF_8));
      if (payload != null) {
        out.writeBytes(event.text() ? payload : Base64.getEncoder().encode(payload));
      }
    }
    return out.toByteArray();
  }

  static List<OutboxEvent> unpack(
      String bundle, String aggregateType, String type, Map<String, String> headers) {
    List<OutboxEvent> events = new ArrayList<>();
    for (Reader in = new Reader(bundle); in.hasMore(); ) {
      UUID id = UUID.fromString(in.field());
      String key = in.field();
      String ownType = in.field();
      String ownAggregateType = in.field();
      String ownHeaders = in.field();
      char kind = in.field().charAt(0);
      events.add(
          new OutboxEvent(
              id,
              ownAggregateType.isEmpty() ? aggregateType : ownAggregateType,
              key,
              ownType.isEmpty() ? type : ownType,
              in.payload(kind),
              kind == TEXT,
              ownHeaders.isEmpty() ? headers : HeaderJson.read(ownHeaders)));
    }
    return events;
  }

  private static boolean hasSeparator(String text) {
    return text.indexOf(END_OF_ENTRY) >= 0 || text.indexOf(END_OF_FIELD) >= 0;
  }

  /** As Latin-1, because {@link String#indexOf} looks at many bytes at once. */
  private static boolean hasSeparator(byte[] text) {
    return hasSeparator(new String(text, ISO_8859_1));
  }

  private static final class Reader {
    private final String bundle;
    private int at;

    Reader(String bundle) {
      this.bundle = bundle;
    }

    boolean hasMore() {
      return at < bundle.length();
    }

    String field() {
      return upTo(END_OF_FIELD);
    }

    byte @Nullable [] payload(char kind) {
      byte[] stored = upTo(END_OF_ENTRY).getBytes(UTF_8);
      return kind == TOMBSTONE ? null : kind == TEXT ? stored : Base64.getDecoder().decode(stored);
    }

    private String upTo(byte separator) {
      int found = bundle.indexOf(separator, at);
      int end = found < 0 ? bundle.length() : found;
      String text = bundle.substring(at, end);
      at = end + 1;
      return text;
    }
  }
}

package dev.waybill.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.store.Message.Header;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives events their headers, and builds once those that neighbours share. For one thread. */
public final class MessageFactory {
  private static final Header SPEC_VERSION = header(HeaderNames.SPEC_VERSION, "1.0");
  private static final Header JSON = header(HeaderNames.CONTENT_TYPE, "application/json");
  private static final Header BINARY = header(HeaderNames.CONTENT_TYPE, "application/octet-stream");

  /** A row's own headers cannot replace these. */
  private static final Set<String> DERIVED =
      Set.of(
          HeaderNames.ID,
          HeaderNames.CE_ID,
          HeaderNames.SPEC_VERSION,
          HeaderNames.SOURCE,
          HeaderNames.TYPE,
          HeaderNames.TIME,
          HeaderNames.SEQUENCE,
          HeaderNames.REPLAY);

  /** Era, row number and index, of 13, 15 and 3 digits. */
  private static final byte[] NO_SEQUENCE = "0000000000000.000000000000000.000".getBytes(UTF_8);

  private Instant lastTime = Instant.EPOCH;
  private Header time = header(HeaderNames.TIME, "1970-01-01T00:00:00Z");
  private @Nullable OutboxEvent lastEvent;
  private List<Header> shared = List.of();

  /** The Kafka records that a row becomes, in order. */
  public List<Message> messages(OutboxRow row) {
    if (!row.createdAt().equals(lastTime)) {
      lastTime = row.createdAt();
      time = header(HeaderNames.TIME, lastTime.toString());
    }
    byte[] sequence = NO_SEQUENCE.clone();
    writeDigits(sequence, 13, 13, row.era());
    writeDigits(sequence, 29, 15, row.seq());

    List<OutboxEvent> events = row.events();
    List<Message> messages = new ArrayList<>(events.size());
    for (OutboxEvent event : events) {
      byte[] ownSequence = sequence.clone();
      writeDigits(ownSequence, ownSequence.length, 3, messages.size());
      messages.add(message(event, ownSequence));
    }
    return messages;
  }

  private Message message(OutboxEvent event, byte[] sequence) {
    if (lastEvent == null || !shareHeaders(event, lastEvent)) {
      shared = sharedHeaders(event);
    }
    lastEvent = event;
    byte[] id = event.id().toString().getBytes(UTF_8);
    List<Header> headers = new ArrayList<>(shared.size() + 4);
    headers.add(new Header(HeaderNames.ID, id));
    headers.add(new Header(HeaderNames.CE_ID, id));
    headers.add(new Header(HeaderNames.SEQUENCE, sequence));
    headers.add(time);
    headers.addAll(shared);
    return new Message(
        event.id(), event.type(), event.key().getBytes(UTF_8), event.payload(), headers);
  }

  private static boolean shareHeaders(OutboxEvent one, OutboxEvent other) {
    return one.type().equals(other.type())
        && one.aggregateType().equals(other.aggregateType())
        && one.headers().equals(other.headers())
        && one.text() == other.text()
        && (one.payload() == null) == (other.payload() == null);
  }

  private static List<Header> sharedHeaders(OutboxEvent event) {
    List<Header> headers = new ArrayList<>();
    headers.add(SPEC_VERSION);
    String source = URLEncoder.encode(event.aggregateType(), UTF_8).replace("+", "%20");
    headers.add(header(HeaderNames.SOURCE, "/" + source));
    headers.add(header(HeaderNames.TYPE, event.type()));
    if (event.payload() != null && !event.headers().containsKey(HeaderNames.CONTENT_TYPE)) {
      headers.add(event.text() ? JSON : BINARY);
    }
    event
        .headers()
        .forEach((name, value) -> {
          if (!DERIVED.contains(name)) {
            headers.add(header(name, value));
          }
        });
    return headers;
  }

  private static Header header(String name, String value) {
    return new Header(name, value.getBytes(UTF_8));
  }

  private static void writeDigits(byte[] text, int end, int digits, long value) {
    for (int at = end - 1; at >= end - digits && value > 0; at--, value /= 10) {
      text[at] = (byte) ('0' + value % 10);
    }
  }
}

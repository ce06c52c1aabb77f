package dev.waybill.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.HeaderNames;
import dev.waybill.store.Message.Header;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives the events of one row their headers. Those that a bundle's events share are built once. */
final class MessageFactory {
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

  private final Header time;

  /** Era, row number and index, of 13, 15 and 3 digits. */
  private final byte[] sequence = "0000000000000.000000000000000.000".getBytes(UTF_8);

  MessageFactory(Instant createdAt, long era, long seq) {
    time = header(HeaderNames.TIME, createdAt.toString());
    writeDigits(sequence, 13, 13, era);
    writeDigits(sequence, 29, 15, seq);
  }

  List<Message> messages(List<OutboxEvent> events) {
    List<Message> messages = new ArrayList<>(events.size());
    List<Header> shared = List.of();
    for (int index = 0; index < events.size(); index++) {
      OutboxEvent event = events.get(index);
      if (index == 0 || !shareHeaders(event, events.get(index - 1))) {
        shared = sharedHeaders(event);
      }
      byte[] id = event.id().toString().getBytes(UTF_8);
      byte[] ownSequence = sequence.clone();
      writeDigits(ownSequence, ownSequence.length, 3, index);
      List<Header> headers = new ArrayList<>(shared.size() + 3);
      headers.add(new Header(HeaderNames.ID, id));
      headers.add(new Header(HeaderNames.CE_ID, id));
      headers.add(new Header(HeaderNames.SEQUENCE, ownSequence));
      headers.addAll(shared);
      messages.add(
          new Message(
              event.id(), event.type(), event.key().getBytes(UTF_8), event.payload(), headers));
    }
    return messages;
  }

  private static boolean shareHeaders(OutboxEvent one, OutboxEvent other) {
    return one.type().equals(other.type())
        && one.aggregateType().equals(other.aggregateType())
        && one.headers().equals(other.headers())
        && one.text() == other.text()
        && (one.payload() == null) == (other.payload() == null);
  }

  private List<Header> sharedHeaders(OutboxEvent event) {
    List<Header> headers = new ArrayList<>();
    headers.add(SPEC_VERSION);
    String source = URLEncoder.encode(event.aggregateType(), UTF_8).replace("+", "%20");
    headers.add(header(HeaderNames.SOURCE, "/" + source));
    headers.add(header(HeaderNames.TYPE, event.type()));
    headers.add(time);
    if (event.payload() != null && !event.headers().containsKey(HeaderNames.CONTENT_TYPE)) {
      headers.add(event.text() ? JSON : BINARY);
    }
    event
        .headers()
        .forEach(
            (name, value) -> {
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

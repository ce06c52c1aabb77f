package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.events.EventFormatException;
import dev.waybill.events.HeaderNames;
import dev.waybill.events.JsonEventSerializer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Brings other producers' records into the shape of Waybill's own: CloudEvents' binary mode. */
final class WireFormat {
  private static final String STRUCTURED = "application/cloudevents";
  private static final byte[] CONNECT_ENVELOPE = "{\"schema\":".getBytes(UTF_8);
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Map<String, String> headers;
  private byte @Nullable [] key;
  private byte @Nullable [] payload;

  WireFormat(byte @Nullable [] key, byte @Nullable [] value, Map<String, String> headers) {
    this.key = key;
    this.payload = value;
    this.headers = headers;
  }

  /** Throws an {@link EventFormatException} if the record's wrapping is broken. */
  void unwrap() {
    try {
      if (payload != null
          && headers.getOrDefault(HeaderNames.CONTENT_TYPE, "").startsWith(STRUCTURED)) {
        unwrapStructured(JSON.readTree(payload));
      } else if (!headers.containsKey(HeaderNames.SPEC_VERSION)) {
        key = withoutJsonConverter(key);
        payload = withoutJsonConverter(payload);
      }
    } catch (JacksonException | IllegalArgumentException e) {
      throw new EventFormatException(
          "Cannot read the CloudEvents or Kafka Connect wrapping: " + e.getClass().getSimpleName());
    }
  }

  Map<String, String> headers() {
    return headers;
  }

  String key() {
    return key == null ? "" : new String(key, UTF_8);
  }

  byte @Nullable [] payload() {
    return payload;
  }

  @Nullable String id() {
    String id = headers.get(HeaderNames.CE_ID);
    return id != null ? id : headers.get(HeaderNames.ID);
  }

  /** Debezium's router sends a type only if told to, usually under one of the last two names. */
  @Nullable String type() {
    String type = headers.get(HeaderNames.TYPE);
    return type != null ? type : headers.getOrDefault("eventType", headers.get("type"));
  }

  private void unwrapStructured(JsonNode event) {
    if (!event.hasNonNull("type")) {
      throw new EventFormatException("The structured CloudEvent has no type");
    }
    Map<String, String> merged = new HashMap<>(headers);
    headers = Collections.unmodifiableMap(merged);
    for (var attribute : event.properties()) {
      String name = attribute.getKey();
      if (!name.equals("data") && !name.equals("data_base64") && !attribute.getValue().isNull()) {
        merged.put("ce_" + name, attribute.getValue().asString());
      }
    }
    String contentType =
        requireNonNullElse(merged.remove("ce_datacontenttype"), JsonEventSerializer.CONTENT_TYPE);
    merged.put(HeaderNames.CONTENT_TYPE, contentType);
    for (String trace : List.of(HeaderNames.TRACEPARENT, HeaderNames.TRACESTATE)) {
      merged.computeIfAbsent(trace, name -> headers.get("ce_" + name));
    }
    payload =
        event.hasNonNull("data_base64")
            ? Base64.getDecoder().decode(event.path("data_base64").asString())
            : bytesOf(event.path("data"));
  }

  /** Connect's JsonConverter quotes text, and by default puts it beside a schema. */
  private static byte @Nullable [] withoutJsonConverter(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length < 2) {
      return bytes;
    }
    int length = CONNECT_ENVELOPE.length;
    if (bytes.length > length && Arrays.equals(bytes, 0, length, CONNECT_ENVELOPE, 0, length)) {
      JsonNode envelope = JSON.readTree(bytes);
      return envelope.size() == 2 && envelope.has("payload")
          ? bytesOf(envelope.path("payload"))
          : bytes;
    }
    return bytes[0] == '"' && bytes[bytes.length - 1] == '"'
        ? bytesOf(JSON.readTree(bytes))
        : bytes;
  }

  private static byte @Nullable [] bytesOf(JsonNode data) {
    if (data.isNull() || data.isMissingNode()) {
      return null;
    }
    return data.isString() ? data.asString().getBytes(UTF_8) : JSON.writeValueAsBytes(data);
  }
}

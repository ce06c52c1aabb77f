package dev.waybill.store;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** The {@code headers} column: a JSON object of names and values. */
final class HeaderJson {
  // Whatever PostgreSQL accepted has to be readable, or one row would stop the relay.
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNameLength(Integer.MAX_VALUE)
                          .maxNumberLength(Integer.MAX_VALUE)
                          .maxNestingDepth(Integer.MAX_VALUE)
                          .build())
                  .build())
          .build();

  private HeaderJson() {}

  static String write(Map<String, String> headers) {
    return JSON.writeValueAsString(headers);
  }

  /** A value that is not a string stays JSON text, and a null one is left out. */
  static Map<String, String> read(@Nullable String json) {
    if (json == null) {
      return Map.of();
    }
    Map<String, String> headers = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        JsonToken token = parser.nextToken();
        if (token.isStructStart()) {
          int start = (int) parser.currentTokenLocation().getCharOffset();
          parser.skipChildren();
          headers.put(name, json.substring(start, (int) parser.currentLocation().getCharOffset()));
        } else if (token != JsonToken.VALUE_NULL) {
          headers.put(name, parser.getString());
        }
      }
    }
    return Collections.unmodifiableMap(headers);
  }
}

package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.store.Message;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A record's headers as unchangeable text. The last of a name counts, and one without a value does
 * not. Records in a row have nearly the same headers, so each shares what it can with the one
 * before: decoding and keeping them all would cost more than the payload does.
 */
final class HeaderMap extends AbstractMap<String, String> {
  static final HeaderMap EMPTY = of(List.of());

  private final Message.Header[] raw;
  private final @Nullable String[] texts;
  private final Map<String, Integer> positions;

  private HeaderMap(
      Message.Header[] raw, @Nullable String[] texts, Map<String, Integer> positions) {
    this.raw = raw;
    this.texts = texts;
    this.positions = positions;
  }

  static HeaderMap of(List<Message.Header> headers) {
    Message.Header[] raw = headers.toArray(new Message.Header[0]);
    @Nullable String[] texts = new String[raw.length];
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < raw.length; i++) {
      byte[] value = raw[i].value();
      if (value != null) {
        texts[i] = new String(value, UTF_8);
        // A look-up by a constant then finds its name without comparing text.
        positions.put(raw[i].name().intern(), i);
      }
    }
    return new HeaderMap(raw, texts, positions);
  }

  /** The headers of the record that follows this one. */
  HeaderMap next(Header[] headers) {
    if (headers.length != raw.length) {
      return unrelated(headers);
    }
    var nextRaw = new Message.Header[raw.length];
    @Nullable String[] nextTexts = new String[raw.length];
    for (int i = 0; i < raw.length; i++) {
      byte[] value = headers[i].value();
      if (value == null || texts[i] == null || !raw[i].name().equals(headers[i].key())) {
        return unrelated(headers);
      }
      boolean same = Arrays.equals(value, raw[i].value());
      nextRaw[i] = same ? raw[i] : new Message.Header(raw[i].name(), value);
      nextTexts[i] = same ? texts[i] : new String(value, UTF_8);
    }
    return new HeaderMap(nextRaw, nextTexts, positions);
  }

  /** All of them, byte for byte and in order. */
  List<Message.Header> raw() {
    return Arrays.asList(raw);
  }

  @Override
  public @Nullable String get(@Nullable Object name) {
    Integer position = positions.get(name);
    return position == null ? null : texts[position];
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return positions.containsKey(name);
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    Map<String, String> all = new HashMap<>();
    positions.forEach((name, position) -> all.put(name, texts[position]));
    return Collections.unmodifiableMap(all).entrySet();
  }

  private static HeaderMap unrelated(Header[] headers) {
    return of(Arrays.stream(headers).map(h -> new Message.Header(h.key(), h.value())).toList());
  }
}

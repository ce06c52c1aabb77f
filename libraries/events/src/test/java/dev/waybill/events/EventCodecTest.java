package dev.waybill.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventCodecTest {
  private static final Upcaster RENAME =
      Upcaster.json("Paid", 1, json -> json.set("net", json.remove("amount")));
  private static final Upcaster ADD_CURRENCY =
      Upcaster.json("Paid", 2, json -> json.put("currency", "GBP"));

  private final EventCodec codec = codec(RENAME, ADD_CURRENCY);

  @Event(name = "Paid", version = 3)
  record Paid(BigDecimal net, String currency) {}

  @Event(name = "Detailed")
  record Detailed(
      BigDecimal amount, Object untyped, OffsetDateTime at, Map<String, Integer> byName) {
    Detailed {
      if (amount != null && amount.intValue() == 4242) {
        throw new IllegalArgumentException("bad amount " + amount);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0.10", "100.00", "1E+3", "-0.000000010", "12345678901234567890.123456789"})
  void decimalsKeepEveryDigitAndTheirScale(String text) {
    var amount = new BigDecimal(text);
    var event =
        new Detailed(
            amount, amount, OffsetDateTime.parse("2026-04-01T09:00:00.123456789+01:00"), Map.of());
    assertThat(codec.decode(codec.encode(event), Map.of(), Detailed.class)).isEqualTo(event);
    assertThat(readPaid(codec, "{\"amount\":" + text + "}", 1)).isEqualTo(new Paid(amount, "GBP"));
  }

  @Test
  void unknownFieldsAreIgnored() {
    assertThat(readPaid(codec, "{\"net\":1,\"extra\":{\"a\":[]},\"currency\":\"EUR\"}", 3))
        .isEqualTo(new Paid(BigDecimal.ONE, "EUR"));
  }

  @Test
  void aVersionThatCannotBeReachedIsRefused() {
    assertThatThrownBy(() -> readPaid(codec(RENAME), "{}", 1))
        .hasMessageContaining("from version 2");
    assertThatThrownBy(() -> readPaid(codec, "{}", 4)).hasMessageContaining("arrived at version 4");
  }

  @Test
  void twoUpcastersOfOneVersionClash() {
    assertThatThrownBy(() -> codec(RENAME, RENAME)).isInstanceOf(EventDefinitionException.class);
  }

  @Test
  void anotherProducersSchemaMeansVersionOne() {
    assertThat(DataSchema.versionOf("https://example.com/schema:7")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x4242",
        "null",
        "{} 4242",
        "{\"amount\":\"x4242\"}",
        "{\"amount\":4242}",
        "{\"at\":\"x4242\"}",
        "{\"x4242\":[oops]}",
        "{\"byName\":{\"x4242\":\"x\"}}",
        "{\"byName\":{\"a\":4242.5}}"
      })
  void noFailureQuotesThePayload(String json) {
    assertThatThrownBy(() -> codec.decode(json.getBytes(UTF_8), Map.of(), Detailed.class))
        .isInstanceOf(EventFormatException.class)
        .hasMessageNotContaining("4242")
        .hasNoCause();
  }

  @Test
  void aFailureNamesItsFieldOrUpcaster() {
    assertThatThrownBy(() -> readPaid(codec, "{\"net\":\"x\"}", 3)).hasMessageContaining("at net");
    assertThatThrownBy(() -> readPaid(codec, "x4242", 1))
        .hasMessageContaining("upcaster of Paid from version 1")
        .hasMessageNotContaining("4242");
  }

  private static Paid readPaid(EventCodec codec, String json, int version) {
    return codec.decode(
        json.getBytes(UTF_8),
        Map.of(HeaderNames.DATA_SCHEMA, DataSchema.of("Paid", version)),
        Paid.class);
  }

  private static EventCodec codec(Upcaster... upcasters) {
    return new EventCodec(new EventTypes(), new JsonEventSerializer(), List.of(upcasters));
  }
}

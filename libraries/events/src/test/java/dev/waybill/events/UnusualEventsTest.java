package dev.waybill.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnusualEventsTest {
  static final class Money {
    private long pence;
    private final List<String> notes = new ArrayList<>();
  }

  @Event(name = "Paid", version = 2)
  record Paid(Money net) {}

  @Test
  void privateFieldsWithoutGettersMakeTheRoundTrip() {
    var money = new Money();
    money.pence = 314;
    money.notes.add("April");
    var json = new JsonEventSerializer();

    Money read = json.deserialize(json.serialize(new Paid(money)), Paid.class).net();

    assertThat(read.pence).isEqualTo(314);
    assertThat(read.notes).containsExactly("April");
  }

  @Test
  void anErrorInAnUpcasterIsAFormatFailureThatQuotesNothing() {
    var upcaster =
        new Upcaster(
            "Paid",
            1,
            payload -> {
              throw new AssertionError("31415.92");
            });
    var codec = new EventCodec(new EventTypes(), new JsonEventSerializer(), List.of(upcaster));

    assertThatThrownBy(() -> codec.decode(new byte[0], Map.of(), Paid.class))
        .isInstanceOf(EventFormatException.class)
        .hasMessageNotContaining("31415.92")
        .hasNoCause();
  }
}

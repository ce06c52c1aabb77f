package dev.waybill.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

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

  record Period(YearMonth from, @JsonFormat(pattern = "MM/uuuu") YearMonth to) {
    Period {
      if (to.isBefore(from)) {
        throw new IllegalArgumentException("Ends in " + to);
      }
    }
  }

  @Test
  void monthsAreReadInTheirFieldsFormatAndAConstructorsRefusalQuotesNothing() {
    var json = new JsonEventSerializer();
    Function<String, Period> startingIn =
        from ->
            json.deserialize(
                "{\"from\":\"%s\",\"to\":\"05/2026\"}".formatted(from).getBytes(UTF_8),
                Period.class);

    assertThat(Stream.of("2026-04", "2026-04", "2026-05").map(startingIn).map(Period::from))
        .map(YearMonth::getMonthValue)
        .containsExactly(4, 4, 5);
    assertThat(startingIn.apply("2026-04").to()).isEqualTo(YearMonth.of(2026, 5));
    assertThatThrownBy(() -> startingIn.apply("2026-06"))
        .isInstanceOf(EventFormatException.class)
        .hasMessageNotContaining("2026")
        .hasNoCause();
  }

  @Test
  void anInstantIsReadOrRefusedExactlyAsJacksonWould() {
    var json = new JsonEventSerializer();
    var random = new Random(7);
    for (int i = 0; i < 5_000; i++) {
      var text =
          new StringBuilder(
              Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000)).toString());
      text.delete(random.nextInt(19, text.length()), text.length() - 1);
      if (random.nextBoolean()) {
        text.setCharAt(
            random.nextInt(text.length()), "0123456789-:.TZ +".charAt(random.nextInt(17)));
      }
      byte[] payload = ("\"" + text + "\"").getBytes(UTF_8);

      assertThat(readOrRefused(() -> json.deserialize(payload, Instant.class)))
          .as(text.toString())
          .isEqualTo(readOrRefused(() -> JsonMapper.shared().readValue(payload, Instant.class)));
    }
  }

  private static Optional<Instant> readOrRefused(Supplier<Instant> read) {
    try {
      return Optional.of(read.get());
    } catch (EventFormatException | JacksonException refused) {
      return Optional.empty();
    }
  }

  @Test
  void anErrorInAnUpcasterIsAFormatFailureThatQuotesNothing() {
    var upcaster =
        new Upcaster(
            "Paid",
            1,
            _ -> {
              throw new AssertionError("31415.92");
            });
    var codec = new EventCodec(new EventTypes(), new JsonEventSerializer(), List.of(upcaster));

    assertThatThrownBy(() -> codec.decode(new byte[0], Map.of(), Paid.class))
        .isInstanceOf(EventFormatException.class)
        .hasMessageNotContaining("31415.92")
        .hasNoCause();
  }
}

package dev.waybill.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.store.OutboxEvent;
import dev.waybill.store.OutboxTable;
import dev.waybill.systemtests.harness.Rig;
import dev.waybill.systemtests.harness.TopicReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedRig.class)
class PayloadIT {
  private static final String KEY = "clé \"🧾\"";
  private static final List<String> TEXTS =
      List.of(
          "null",
          "{\"a\":null,\"b\":[null]}",
          "[]",
          "[1,2.5]",
          "1000.10",
          "{\"net\":12345678901234567890.12345678901234567890}",
          "{\"a\":1,\"a\":2}",
          "{\"note\":\"👩‍👩‍👧 £5 é\"}",
          " { \"b\" : 1e3,\r\n\t\"a\" : \"\\u0000\\\\\" } ",
          "",
          "not JSON \\N \\x00",
          "the bundle's separators \036 \037",
          "__debezium_unavailable_value",
          "\"" + "stored out of line ".repeat(20_000) + "\"");

  enum Route {
    STREAM,
    REPAIR
  }

  @ParameterizedTest
  @EnumSource
  void awkwardPayloadsArriveByteForByteInPlainRowsAndInBundles(Route route, Rig rig) {
    String type = rig.ledger().events().name() + "Awkward" + route;
    List<OutboxEvent> plain = events(type);
    List<OutboxEvent> bundled = events(type);
    Runnable write =
        () ->
            rig.database()
                .commit(connection -> {
                  for (OutboxEvent event : plain) {
                    OutboxTable.append(connection, List.of(event));
                  }
                  OutboxTable.append(connection, bundled);
                });
    if (route == Route.STREAM) {
      write.run();
    } else {
      rig.whileRelayIsAway(() -> {
        write.run();
        rig.dropSlot();
      });
    }

    List<OutboxEvent> written = Stream.concat(plain.stream(), bundled.stream()).toList();
    assertThat(Received.from(rig, "outbox.event." + type, written.size()))
        .zipSatisfy(
            written,
            (record, event) -> {
              assertThat(TopicReader.header(record, "id")).isEqualTo(event.id().toString());
              assertThat(record.key()).isEqualTo(KEY);
              assertThat(record.value()).isEqualTo(event.payload());
            });
    String inBundles = "SELECT count(*) FROM waybill.event WHERE type = ? AND bundled";
    assertThat(rig.database().number(inBundles, type)).isGreaterThan(bundled.size() / 2);
    rig.assertPromisesKept();
  }

  private static List<OutboxEvent> events(String type) {
    byte[] everyByte = new byte[256];
    IntStream.range(0, 256).forEach(i -> everyByte[i] = (byte) i);
    byte[] noise = new byte[100_000];
    new Random(1).nextBytes(noise);

    List<OutboxEvent> events = new ArrayList<>();
    events.add(event(type, null, false));
    Stream.of(everyByte, new byte[0], noise, "__debezium_unavailable_value".getBytes(UTF_8))
        .forEach(bytes -> events.add(event(type, bytes, false)));
    TEXTS.forEach(text -> events.add(event(type, text.getBytes(UTF_8), true)));
    return events;
  }

  private static OutboxEvent event(String type, byte[] payload, boolean text) {
    return new OutboxEvent(UUID.randomUUID(), "account", KEY, type, payload, text, Map.of());
  }
}

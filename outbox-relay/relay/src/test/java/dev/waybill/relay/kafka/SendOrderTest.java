package dev.waybill.relay.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.store.Message;
import dev.waybill.store.held.Delivery;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendOrderTest {
  @ParameterizedTest(name = "{0} topics of {1} partitions")
  @CsvSource({"200, 6", "1, 500"})
  void eachPartitionsRecordsGoTogetherAndInTheirOrder(int topics, int partitions) {
    List<Delivery> written = scattered(topics);
    Function<Delivery, String> place =
        delivery ->
            delivery.topic()
                + "-"
                + Utils.toPositive(Utils.murmur2(requireNonNull(delivery.message().key())))
                    % partitions;

    List<Delivery> sent = SendOrder.of(written, counts(topics, partitions));

    Map<String, List<Delivery>> byPlace = written.stream().collect(groupingBy(place));
    assertThat(sent.stream().collect(groupingBy(place))).isEqualTo(byPlace);
    List<String> places = sent.stream().map(place).toList();
    assertThat(
            IntStream.range(1, sent.size()).filter(i -> !places.get(i).equals(places.get(i - 1))))
        .hasSize(byPlace.size() - 1);
  }

  @Test
  void aFewPartitionsCostNoWork() {
    List<Delivery> written = scattered(10);

    assertThat(SendOrder.of(written, counts(10, 6))).isSameAs(written);
  }

  private static Map<String, Integer> counts(int topics, int partitions) {
    return IntStream.range(0, topics).boxed().collect(toMap(n -> "t" + n, _ -> partitions));
  }

  private static List<Delivery> scattered(int topics) {
    var random = new Random(1);
    return IntStream.range(0, 5_000)
        .mapToObj(n -> {
          byte[] key = ("k" + random.nextInt(1_000)).getBytes(UTF_8);
          var message = new Message(new UUID(0, n), "Made", key, null, List.of());
          return new Delivery("t" + random.nextInt(topics), message);
        })
        .toList();
  }
}

package dev.waybill.relay.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.Topics;
import dev.waybill.store.OutboxRow;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
  @ParameterizedTest(name = "{0} topics, {1} bytes: {2} to {3} events")
  @CsvSource({
    "1, 10000000, 1000, 1000",
    "49, 10000000, 1000, 1000",
    "200, 10000000, 5000, 5000",
    "200, 1000000, 1001, 3333"
  })
  void takesMoreEventsForManyTopicsButNoMoreBytes(int topics, long maxBytes, int least, int most) {
    Batch batch = new Batch(Position.START, null, null, Topics.DEFAULT);

    for (int seq = 1; batch.hasRoom(1000, maxBytes); seq++) {
      batch.add(new Change.Row(row("Type" + seq % topics, seq), false));
    }

    assertThat(batch.deliveries()).hasSizeBetween(least, most);
  }

  private static OutboxRow row(String type, int seq) {
    return new OutboxRow(
        new UUID(0, seq), "a", "k", type, "{}", null, null, 0, Instant.EPOCH, 0, seq, 1, 7, "7:7:");
  }
}

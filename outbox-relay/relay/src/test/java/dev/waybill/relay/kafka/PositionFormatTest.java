package dev.waybill.relay.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.relay.protocol.Position;
import dev.waybill.relay.protocol.Transactions;
import dev.waybill.relay.protocol.XidSet;
import org.junit.jupiter.api.Test;

class PositionFormatTest {
  /** Users' clusters hold records like this one. Every later release has to read it. */
  private static final String FORMAT_1 =
      """
      {"format":1,"run":-42,"number":7,"heldStamp":2,"relayed":{"-42":"{[0,800),[803,805)}"},\
      "begun":{"repair":false,"throughSeq":19,"transactions":{"-42":"{[801,802)}"}}}\
      """;

  private static final Position POSITION =
      new Position(
          -42,
          7,
          2,
          Transactions.of(-42, XidSet.below(800).union(XidSet.of(803)).union(XidSet.of(804))),
          new Position.Begun(Transactions.of(-42, XidSet.of(801)), 19, false));

  @Test
  void readsAndWritesFormat1() {
    assertThat(PositionFormat.read(FORMAT_1.getBytes(UTF_8))).isEqualTo(POSITION);
    assertThat(new String(PositionFormat.write(POSITION), UTF_8)).isEqualTo(FORMAT_1);
  }

  @Test
  void refusesALaterFormat() {
    assertThatThrownBy(() -> PositionFormat.read("{\"format\":2}".getBytes(UTF_8)))
        .hasMessageContaining("format 2");
  }
}

package dev.waybill.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

class HeaderMapTest {
  @Test
  void aRecordHasItsOwnHeadersWhateverCameBefore() {
    var random = new Random(7);
    HeaderMap headers = HeaderMap.EMPTY;
    for (int record = 0; record < 5_000; record++) {
      Header[] sent = new Header[random.nextInt(4)];
      Map<String, String> expected = new HashMap<>();
      for (int i = 0; i < sent.length; i++) {
        String name = "n" + random.nextInt(2);
        String value = random.nextInt(5) == 0 ? null : "é".repeat(random.nextInt(3));
        sent[i] = new RecordHeader(name, value == null ? null : value.getBytes(UTF_8));
        expected.compute(name, (_, earlier) -> value == null ? earlier : value);
      }

      headers = headers.next(sent);

      assertThat(new HashMap<>(headers)).isEqualTo(expected);
      assertThat(headers.get("n0")).isEqualTo(expected.get("n0"));
      assertThat(headers.raw().stream().<Header>map(h -> new RecordHeader(h.name(), h.value())))
          .containsExactly(sent);
    }
  }
}

package dev.waybill.server.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.Topics;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ExtentTest {
  @Test
  void rulesOutOtherEventsWhileItHasFewAndNeverOneOfItsOwn() {
    Extent extent = new Extent(new Topics(Topics.DEFAULT_PREFIX, Map.of()));
    UUID other = new UUID(1, 0);
    for (int count = 1; count <= 6000; count++) {
      UUID id = new UUID(0, count);
      extent.include(new Written(id, "Paid", 0, 0, Instant.EPOCH, true));

      assertThat(extent.mayInclude(id)).isTrue();
      assertThat(extent.mayInclude(other)).isEqualTo(count > 5000);
    }
  }
}

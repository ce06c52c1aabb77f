package dev.waybill.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicsTest {

  @Test
  void aRouteReplacesPrefixAndName() {
    var topics = new Topics("shop.", Map.of("Paid", "orders"));
    assertThat(topics.topicOf("Paid")).isEqualTo("orders");
    assertThat(topics.topicOf("Placed")).isEqualTo("shop.Placed");
  }

  @Test
  void followsKafkasNamingRule() {
    assertThat(List.of("a", "...", "A-b_c.9", "x".repeat(249))).allMatch(Topics::isLegal);
    assertThat(List.of("", ".", "..", "a b", "é", "a\n", "x".repeat(250)))
        .noneMatch(Topics::isLegal);
  }

  @Test
  void thePrefixCountsTowardsTheLength() {
    assertThatThrownBy(() -> Topics.DEFAULT.legalTopicOf("x".repeat(240)))
        .hasMessageContaining("1 to 249");
  }
}

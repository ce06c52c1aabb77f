package dev.waybill.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaServerTest {
  @TempDir Path dir;

  @Test
  void keepsCommittedRecordsThroughAKill() throws Exception {
    String second = Ports.LOOPBACK + ":" + Ports.free();
    var listener =
        Map.of(
            "listeners",
            "SECOND://" + second,
            "listener.security.protocol.map",
            "SECOND:PLAINTEXT");
    try (var kafka = KafkaServer.start(dir, listener)) {
      createTopic(second);
      long before = commitOne(kafka.bootstrapServers());

      kafka.kill();
      kafka.restart();

      assertThat(commitOne(kafka.bootstrapServers())).isGreaterThan(before);
    }
  }

  @Test
  @Tag("slow")
  void aClusterOutlivesOneBroker() throws Exception {
    try (var cluster = KafkaCluster.start(dir)) {
      createTopic(cluster.bootstrapServers());
      long before = commitOne(cluster.bootstrapServers());

      cluster.broker(1).kill();

      assertThat(commitOne(cluster.bootstrapServers())).isGreaterThan(before);
    }
  }

  private static void createTopic(String servers) throws Exception {
    try (var admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      admin.createTopics(List.of(new NewTopic("t", Optional.of(1), Optional.empty()))).all().get();
    }
  }

  private static long commitOne(String servers) throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", servers, "transactional.id", "test");
    var text = new StringSerializer();
    try (var producer = new KafkaProducer<>(config, text, text)) {
      producer.initTransactions();
      producer.beginTransaction();
      long offset = producer.send(new ProducerRecord<>("t", "value")).get().offset();
      producer.commitTransaction();
      return offset;
    }
  }
}

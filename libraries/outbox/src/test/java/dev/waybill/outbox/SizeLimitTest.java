package dev.waybill.outbox;

import static dev.waybill.outbox.JdbcApplication.publish;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.events.HeaderNames;
import dev.waybill.outbox.shop.Noted;
import dev.waybill.servers.SharedServers;
import dev.waybill.store.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;

class SizeLimitTest {
  private static final String TOPIC = "size-limit";

  @Test
  void theLargestAcceptedEventJustFitsKafkasDefaults() {
    EventDecorator bulky = (_, headers) -> headers.put("bulky", "é".repeat(50_000));
    Map<String, Object> broker =
        Map.of("bootstrap.servers", SharedServers.kafka().bootstrapServers());
    JdbcApplication.create()
        .withBean(EventDecorator.class, () -> bulky)
        .run(context -> {
          Message largest = largestAccepted(context);
          try (Admin admin = Admin.create(broker);
              var producer =
                  new KafkaProducer<>(
                      broker, new ByteArraySerializer(), new ByteArraySerializer())) {
            admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1))).all().get();
            assertThat(producer.send(replayed(largest, 0)).get().offset()).isZero();
            assertThatThrownBy(() -> producer.send(replayed(largest, 256)).get())
                .hasCauseInstanceOf(RecordTooLargeException.class);
          }
        });
  }

  @Test
  void theLimitCanBeRaised() {
    JdbcApplication.create()
        .withPropertyValues("waybill.outbox.max-event-size=3MB")
        .run(context -> {
          Noted large = new Noted("key", "x".repeat(2 << 20));
          assertThat(publish(context, large, large, large).rows()).hasSize(3);
          assertThatThrownBy(() -> publish(context, new Noted("key", "x".repeat(3 << 20))))
              .hasMessageContainingAll("Noted is too large", "max-event-size")
              .hasMessageNotContaining("xxx");
        });
  }

  private static Message largestAccepted(ApplicationContext context) {
    int accepted = 900_000;
    for (int step = 1 << 17; step > 0; step /= 2) {
      var event = new Noted("ключ", "x".repeat(accepted + step));
      accepted += catchThrowable(() -> publish(context, event)) == null ? step : 0;
    }
    List<Message> stored = publish(context).messages();
    return stored.getLast();
  }

  private static ProducerRecord<byte[], byte[]> replayed(Message message, int extraBytes) {
    var record =
        new ProducerRecord<>(
            TOPIC,
            message.key(),
            Arrays.copyOf(message.value(), message.value().length + extraBytes));
    message.headers().forEach(header -> record.headers().add(header.name(), header.value()));
    record.headers().add(HeaderNames.REPLAY, UUID.randomUUID().toString().getBytes(UTF_8));
    return record;
  }
}

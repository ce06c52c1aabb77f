package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static dev.waybill.inbox.Stage.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.transaction.annotation.Transactional;

@ExtendWith(OutputCaptureExtension.class)
class CoexistenceTest {
  @RegisterExtension final Stage stage = new Stage();

  @ParameterizedTest
  @CsvSource({
    "number <> 7, 23514, 1",
    "number <> 7 OR account::integer > 0, 22P02, 1",
    "number <> 7 OR account::integer > 0, 22P02, 50"
  })
  void aJpaWriteThatFailsOnlyWhenFlushedIsTracedToItsEventAndNotQuoted(
      String check, String state, String jdbcBatch, CapturedOutput output) {
    stage.set("spring.jpa.properties.hibernate.jdbc.batch_size", jdbcBatch);
    stage.set("waybill.inbox.defaults.max-attempts", "1");
    stage.jdbc.execute("ALTER TABLE ledger ADD CHECK (" + check + ")");
    stage.post(0, 7, 10);
    stage.send(stage.posted("pay-31415", 7));
    stage.post(8, 10, 10);

    stage.withJpa().run(WithJpa.class);

    stage.awaitNumbers(0, 1, 2, 3, 4, 5, 6, 8, 9);
    assertThat(stage.awaitParked().cause()).contains(state);
    assertThat(stage.count("waybill.processed_event")).isEqualTo(9);
    assertThat(output).doesNotContain("pay-31415");
  }

  @Test
  void theApplicationsOwnListenerAndConsumerSettingsStayItsOwn() {
    stage.set("own.topic", stage.topic("Posted", 1));
    stage.set("spring.kafka.consumer.group-id", stage.prefix + "own");
    stage.set("spring.kafka.consumer.auto-offset-reset", "earliest");
    stage.set("spring.main.lazy-initialization", "true");
    stage.post(0, 2, 1);

    OwnListener listener = stage.run(OwnListener.class, Ledger.InLists.class);

    stage.awaitNumbers(0, 1);
    eventually(
        () -> assertThat(listener.values).hasSize(2).allMatch(value -> value.startsWith("{")));
  }

  @Test
  void eachCallSeesWhatEarlierCallsOfItsBatchWroteThroughJpaOrJdbc() {
    stage.jdbc.update("INSERT INTO ledger (line, number) VALUES (1, 0)");
    stage.post(1, 6, 1);

    stage.withJpa().run(Alternating.class);

    stage.awaitNumbers(1 + 2 + 3 + 4 + 5);
  }

  static class Alternating {
    @Autowired EntityManager entities;
    @Autowired JdbcTemplate jdbc;

    @Handler(consumer = CONSUMER)
    void on(Posted event) {
      if (event.number() % 2 == 0) {
        jdbc.update("UPDATE ledger SET number = number + ?", event.number());
      } else {
        entities.find(Line.class, 1).number += event.number();
      }
    }
  }

  @Entity
  @Table(name = "ledger")
  static class Line {
    @Id int line;
    String account;
    int number;
  }

  static class WithJpa {
    @Autowired EntityManager entities;

    @Handler(consumer = CONSUMER)
    @Transactional
    void on(Posted event) {
      var line = new Line();
      line.line = event.number();
      line.account = event.account();
      line.number = event.number();
      entities.persist(line);
    }
  }

  static class OwnListener {
    final List<String> values = new CopyOnWriteArrayList<>();

    @KafkaListener(topics = "${own.topic}")
    void on(String value) {
      values.add(value);
    }
  }
}

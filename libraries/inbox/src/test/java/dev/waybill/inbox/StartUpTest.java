package dev.waybill.inbox;

import static dev.waybill.inbox.Ledger.CONSUMER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.events.Envelope;
import dev.waybill.servers.SharedServers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@ExtendWith(OutputCaptureExtension.class)
class StartUpTest {
  @RegisterExtension final Stage stage = new Stage();

  @Test
  void mistakesInHandlersAreExplained(CapturedOutput output) {
    Map.of(
            Returns.class,
            "Return void and take one parameter",
            Twice.class,
            "handles Posted twice",
            Reserved.class,
            "names its consumer 'relay'",
            OwnTransaction.class,
            "would run outside the transaction",
            JakartaTransaction.class,
            "JakartaTransaction.on would run outside",
            OtherManager.class,
            "OtherManager.on would run outside",
            NoEvent.class,
            "java.lang.String is not an event",
            OtherDatabase.class,
            "does not manage transactions on the inbox's DataSource")
        .forEach((bean, explanation) -> {
          assertThatThrownBy(() -> stage.start(bean)).hasMessageContaining(explanation);
          assertThat(output).containsSubsequence("APPLICATION FAILED TO START", explanation);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "defaults.batch-size, 0, batch-size must be positive",
    "consumers.ledger.backoff.jitter, 2, jitter is from 0 to 1",
    "consumers.ledger.outages, java.lang.String, outages must list exceptions",
    "consumers.ledger.max-atempts, 3, max-atempts",
    "consumers.legder.batch-size, 5, the consumers here are [ledger]",
    "kafka.isolation.level, read_uncommitted, guarantees depend"
  })
  void badSettingsAreExplained(
      String name, String value, String explanation, CapturedOutput output) {
    stage.set("waybill.inbox." + name, value);

    assertThatThrownBy(() -> stage.start(Ledger.OneByOne.class)).isNotNull();

    assertThat(output).containsSubsequence("APPLICATION FAILED TO START", explanation);
  }

  @Test
  void aConsumerCanBeSwitchedOffAndABeanReplaced() {
    stage
        .set("waybill.inbox.consumers.ledger.enabled", "false")
        .run(Ledger.OneByOne.class, OwnGuard.class);

    assertThat(stage.inbox().status()).isEmpty();
    assertThat(stage.bean(StaleEventGuard.class)).isInstanceOf(OwnGuard.class);
    assertThatThrownBy(() -> stage.inbox().parked(CONSUMER, 1))
        .hasMessageContaining("No consumer 'ledger'");
  }

  @Test
  void environmentVariablesSetDefaultsAndOverrides() {
    var environment = new StandardEnvironment();
    Map<String, Object> variables =
        Map.of(
            "WAYBILL_INBOX_DEFAULTS_GROUP_PREFIX",
            "test.",
            "WAYBILL_INBOX_DEFAULTS_MAX_ATTEMPTS",
            "4",
            "WAYBILL_INBOX_DEFAULTS_BACKOFF_MAX",
            "9s",
            "WAYBILL_INBOX_DEFAULTS_OUTAGES_0",
            "java.io.IOException",
            "WAYBILL_INBOX_CONSUMERS_PAY_MAIL_MAX_ATTEMPTS",
            "7");
    environment
        .getPropertySources()
        .replace(
            "systemEnvironment",
            new SystemEnvironmentPropertySource("systemEnvironment", variables));

    assertThat(ConsumerSettings.of("pay-mail", environment))
        .extracting(
            s -> s.groupPrefix(), s -> s.maxAttempts(), s -> s.backoff().max(), s -> s.outages())
        .containsExactly("test.", 7, Duration.ofSeconds(9), List.of(IOException.class));
    assertThat(ConsumerSettings.of("tax", environment).maxAttempts()).isEqualTo(4);
  }

  @Test
  void switchingOffAnUnknownConsumerIsOnlyPointedOut(CapturedOutput output) {
    stage.set("waybill.inbox.consumers.legder.enabled", "false").run(Ledger.OneByOne.class);

    assertThat(output).contains("consumers.legder has no effect: the consumers here are [ledger]");
  }

  @Test
  void everySettingHasADescriptionForTheIde() {
    Path classes =
        Path.of(
            InboxProperties.class.getProtectionDomain().getCodeSource().getLocation().getPath());
    JsonNode metadata =
        new JsonMapper().readTree(classes.resolve("META-INF/spring-configuration-metadata.json"));

    assertThat(metadata.path("properties").values())
        .allMatch(property -> property.hasNonNull("description"))
        .extracting(property -> property.path("name").asString())
        .contains("waybill.inbox.retention", "waybill.inbox.defaults.backoff.jitter");
  }

  static class Returns {
    @Handler(consumer = "a")
    int on(Posted event) {
      return event.number();
    }
  }

  static class Twice extends Ledger.OneByOne {
    @Handler(consumer = CONSUMER)
    void again(Posted event) {}
  }

  static class Reserved {
    @Handler(consumer = "relay")
    void on(Posted event) {}
  }

  static class OwnTransaction {
    @Handler(consumer = "a")
    @Transactional(propagation = Propagation.REQUIRES_NEW)
    void on(Posted event) {}
  }

  static class JakartaTransaction {
    @Handler(consumer = "a")
    @jakarta.transaction.Transactional(jakarta.transaction.Transactional.TxType.REQUIRES_NEW)
    void on(Posted event) {}
  }

  static class OtherManager {
    @Bean(defaultCandidate = false)
    static PlatformTransactionManager other() {
      return new JdbcTransactionManager(new DriverManagerDataSource());
    }

    @Handler(consumer = "a")
    @Transactional("other")
    void on(Posted event) {}
  }

  static class NoEvent {
    @Handler(consumer = "a")
    void on(String event) {}
  }

  static class OtherDatabase extends Ledger.OneByOne {
    @Bean
    static PlatformTransactionManager elsewhere() {
      return new JdbcTransactionManager(
          new DriverManagerDataSource(SharedServers.newDatabaseUrl()));
    }
  }

  static class OwnGuard implements StaleEventGuard {
    @Override
    public <T, E extends Envelope<? extends T>> List<E> admit(
        Projection<T> projection, List<E> events) {
      return events;
    }

    @Override
    public List<Decision> audit(String consumer, String projection, String subject) {
      return List.of();
    }
  }
}

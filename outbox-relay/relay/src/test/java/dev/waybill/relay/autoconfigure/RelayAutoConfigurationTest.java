package dev.waybill.relay.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.relay.Relay;
import dev.waybill.relay.RelayStatus.Role;
import dev.waybill.servers.Ports;
import dev.waybill.servers.SharedServers;
import dev.waybill.spring.TopicsAutoConfiguration;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class RelayAutoConfigurationTest {
  private final ApplicationContextRunner application =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(TopicsAutoConfiguration.class, RelayAutoConfiguration.class));

  private final ApplicationContextRunner withNothingListening =
      application.withPropertyValues(
          "waybill.relay.database-url=jdbc:postgresql://127.0.0.1:%d/db?password=hunter2"
              .formatted(Ports.free()),
          "waybill.relay.kafka=127.0.0.1:" + Ports.free());

  @Test
  void oneOfTwoReplicasLeadsOnAnEmptyDatabase() {
    ApplicationContextRunner replica =
        application.withPropertyValues(
            "waybill.relay.database-url=" + SharedServers.newDatabaseUrl(),
            "waybill.relay.kafka=" + SharedServers.kafka().bootstrapServers());
    replica.run(one ->
        replica.run(other -> {
          var meters = new SimpleMeterRegistry();
          one.getBean(MeterBinder.class).bindTo(meters);
          var relays = List.of(one.getBean(Relay.class), other.getBean(Relay.class));
          await()
              .atMost(Duration.ofSeconds(30))
              .until(() -> relays.stream().allMatch(relay -> relay.status().healthy()));

          assertThat(relays.stream().map(relay -> relay.status().role()))
              .containsExactlyInAnyOrder(Role.LEADER, Role.STANDBY);
          assertThat(meters.get("waybill.relay.role").tag("role", "leader").gauge().value())
              .isEqualTo(relays.getFirst().status().role() == Role.LEADER ? 1 : 0);
        }));
  }

  @Test
  void anOutageDoesNotStopTheApplicationAndItsReportHasNoPassword() {
    withNothingListening.run(context -> {
      Relay relay = context.getBean(Relay.class);
      await().until(() -> relay.status().problem().contains("refused"));
      assertThat(relay.status().toString()).contains("WAITING").doesNotContain("hunter2");
    });
  }

  @Test
  void canBeSwitchedOff() {
    application
        .withPropertyValues("waybill.relay.enabled=false")
        .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(Relay.class));
  }

  @Test
  void namesTheSettingThatIsMissing() {
    application.run(context ->
        assertThat(new RelayFailureAnalyzer().analyze(context.getStartupFailure()).getDescription())
            .isEqualTo("waybill.relay.database-url is not set"));
  }

  @ParameterizedTest
  @CsvSource({
    "kafka-properties.acks=1, 'acks'",
    "kafka-properties.transactional.id=mine, 'transactional.id'",
    "jdbc-properties.target-server-type=any, 'targetServerType'",
    "jdbc-properties.pasword=x, 'pasword'",
    "database-url=postgres://u:hunter2@127.0.0.1/db, jdbc:postgresql://HOST",
    "database-url=jdbc:postgresql://u:hunter2@127.0.0.1:1/db, jdbc:postgresql://HOST",
    "database-url=jdbc:postgresql://127.0.0.1:1?password=hunter2, jdbc:postgresql://HOST",
    "lease=1s, lease must be at least 3s",
    "retention=-1d, retention",
    "new-topics.partitions=0, partitions",
    "backoff.multiplier=0.5, multiplier"
  })
  void refusesAWrongSettingByName(String setting, String named) {
    withNothingListening
        .withPropertyValues("waybill.relay." + setting)
        .run(context ->
            assertThat(context.getStartupFailure())
                .rootCause()
                .hasMessageContaining(named)
                .hasMessageNotContaining("hunter2"));
  }
}

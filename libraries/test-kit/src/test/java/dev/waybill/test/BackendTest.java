package dev.waybill.test;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.mock.env.MockEnvironment;

class BackendTest {

  @Test
  void overridesEveryAddressThatTheApplicationHas() {
    var application =
        new MockEnvironment()
            .withProperty("spring.flyway.url", "real")
            .withProperty("spring.liquibase.url", "real");

    assertThat(
            new Backend("database", "user", "secret", "broker", () -> {}).properties(application))
        .containsEntry("spring.flyway.url", "database")
        .containsEntry("spring.liquibase.url", "database")
        .containsEntry("spring.datasource.hikari.jdbc-url", "database")
        .containsEntry("spring.kafka.consumer.bootstrap-servers", "broker")
        .containsEntry("spring.kafka.admin.properties.bootstrap.servers", "broker")
        .containsEntry("waybill.inbox.kafka.bootstrap.servers", "broker");
  }
}

package dev.waybill.test;

import java.util.UUID;
import org.springframework.core.env.Environment;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

final class ContainerServers {
  private ContainerServers() {}

  static Backend start(Environment environment) {
    PostgreSQLContainer postgres =
        new PostgreSQLContainer(image(environment, "waybill.test.postgres-image", "postgres", "18"))
            .withPassword(UUID.randomUUID().toString())
            .withCommand("postgres", "-c", "wal_level=logical", "-c", "fsync=off");
    KafkaContainer kafka =
        new KafkaContainer(image(environment, "waybill.test.kafka-image", "apache/kafka", "4.4.0"))
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
    Startables.deepStart(postgres, kafka).join();
    return new Backend(
        postgres
            .withUrlParam("user", postgres.getUsername())
            .withUrlParam("password", postgres.getPassword())
            .getJdbcUrl(),
        postgres.getUsername(),
        postgres.getPassword(),
        kafka.getBootstrapServers(),
        () -> {
          kafka.stop();
          postgres.stop();
        });
  }

  private static DockerImageName image(
      Environment environment, String property, String name, String tag) {
    return DockerImageName.parse(environment.getProperty(property, name + ":" + tag))
        .asCompatibleSubstituteFor(name);
  }
}

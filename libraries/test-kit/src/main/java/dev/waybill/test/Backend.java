package dev.waybill.test;

import java.util.Map;
import org.springframework.beans.factory.DisposableBean;

/** A running database and broker, and the way to end them. */
record Backend(String databaseUrl, String user, String password, String kafka, DisposableBean end) {

  Map<String, Object> properties() {
    return Map.of(
        "spring.datasource.url", databaseUrl,
        "spring.datasource.username", user,
        "spring.datasource.password", password,
        "spring.kafka.bootstrap-servers", kafka,
        "waybill.relay.database-url", databaseUrl,
        "waybill.relay.kafka", kafka);
  }
}

package dev.waybill.test;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.core.env.PropertyResolver;

/** A running database and broker, and the way to end them. */
record Backend(String databaseUrl, String user, String password, String kafka, DisposableBean end) {

  /** Overrides each setting by which a test could reach the application's real servers. */
  Map<String, Object> properties(PropertyResolver application) {
    Map<String, Object> properties = new HashMap<>();
    putDatabase(properties, "spring.datasource.", "url", "username");
    for (String migrator : List.of("spring.flyway.", "spring.liquibase.")) {
      if (application.containsProperty(migrator + "url")
          || application.containsProperty(migrator + "user")) {
        putDatabase(properties, migrator, "url", "user");
      }
    }
    putDatabase(properties, "spring.datasource.hikari.", "jdbc-url", "username");
    for (String client : List.of("", "admin.", "consumer.", "producer.", "streams.")) {
      properties.put("spring.kafka." + client + "bootstrap-servers", kafka);
      properties.put("spring.kafka." + client + "properties.bootstrap.servers", kafka);
    }
    properties.put("waybill.inbox.kafka.bootstrap.servers", kafka);
    properties.put("waybill.relay.database-url", databaseUrl);
    properties.put("waybill.relay.kafka", kafka);
    return properties;
  }

  private void putDatabase(
      Map<String, Object> properties, String prefix, String urlName, String userName) {
    properties.put(prefix + urlName, databaseUrl);
    properties.put(prefix + userName, user);
    properties.put(prefix + "password", password);
  }
}

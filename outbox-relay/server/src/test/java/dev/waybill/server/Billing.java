package dev.waybill.server;

import dev.waybill.events.Event;
import dev.waybill.inbox.Handler;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A real consumer, named billing. It fails, quoting the pay, for the employees it is told to. */
@EnableAutoConfiguration
class Billing {
  static final Set<String> REFUSED = ConcurrentHashMap.newKeySet();

  @Event(name = "Paid", aggregate = "employee", key = "employee")
  record Paid(String employee, String salary) {}

  static ConfigurableApplicationContext start(
      String databaseUrl, String prefix, Map<String, String> kafka) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("spring.datasource.url", databaseUrl);
    settings.put("spring.datasource.hikari.maximum-pool-size", 4);
    settings.put("spring.main.banner-mode", "off");
    settings.put("waybill.relay.enabled", false);
    settings.put("waybill.topics.prefix", prefix);
    settings.put("waybill.inbox.defaults.group-prefix", prefix);
    settings.put("waybill.inbox.defaults.max-attempts", 1);
    settings.putAll(kafka);
    return new SpringApplicationBuilder(Billing.class)
        .web(WebApplicationType.NONE)
        .properties(settings)
        .run();
  }

  @Handler(consumer = "billing")
  void on(Paid paid) {
    if (REFUSED.contains(paid.employee())) {
      throw new IllegalStateException("Cannot pay " + paid.salary());
    }
  }
}

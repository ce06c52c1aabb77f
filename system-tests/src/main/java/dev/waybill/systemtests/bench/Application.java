package dev.waybill.systemtests.bench;

import dev.waybill.outbox.Outbox;
import java.util.List;
import java.util.Map;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.support.TransactionTemplate;

/** A Spring Boot application with both starters on their defaults, inside the benchmark's JVM. */
@EnableAutoConfiguration
final class Application {
  private final Outbox outbox;
  private final TransactionTemplate transactions;

  Application(Outbox outbox, TransactionTemplate transactions) {
    this.outbox = outbox;
    this.transactions = transactions;
  }

  /** The stage stops it. */
  static ConfigurableApplicationContext start(Stage stage, Class<?>... beans) {
    return start(stage, List.of(), beans);
  }

  static ConfigurableApplicationContext start(Stage stage, List<Object> ready, Class<?>... beans) {
    return stage.own(
        new SpringApplicationBuilder(Application.class)
            .sources(beans)
            .initializers(context ->
                ready.forEach(bean ->
                    context.getBeanFactory().registerSingleton(bean.getClass().getName(), bean)))
            .web(WebApplicationType.NONE)
            .bannerMode(Banner.Mode.OFF)
            .registerShutdownHook(false)
            .properties(
                Map.of(
                    "spring.datasource.url", stage.database().url(),
                    "spring.kafka.bootstrap-servers", stage.kafka(),
                    "waybill.topics.prefix", stage.topicPrefix(),
                    "waybill.inbox.defaults.group-prefix", stage.topicPrefix()))
            .run());
  }

  /** Writes the events through the starter, as a backlog. */
  static void publish(Stage stage, int events) {
    try (var context = start(stage)) {
      Payslips.inChunks(events, Payslips.PER_TRANSACTION)
          .forEach(context.getBean(Application.class)::publish);
    }
  }

  void publish(List<Payslip> payslips) {
    transactions.executeWithoutResult(_ -> outbox.publishAll(payslips));
  }
}

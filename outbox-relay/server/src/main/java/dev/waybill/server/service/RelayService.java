package dev.waybill.server.service;

import dev.waybill.server.access.Systems;
import dev.waybill.server.operations.Operations;
import java.io.IOException;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.scheduling.annotation.EnableScheduling;

/** The relay as a Spring Boot application. The starter supplies the relay itself. */
@SpringBootApplication(
    proxyBeanMethods = false,
    scanBasePackages = {"dev.waybill.server.service", "dev.waybill.server.console"})
@EnableScheduling
public final class RelayService {
  RelayService() {}

  /** Returns once it serves HTTP, whether or not PostgreSQL and Kafka are up. */
  public static void start(ConfigurableEnvironment settings) throws IOException {
    SpringApplication application = new SpringApplication(RelayService.class);
    application.setEnvironment(settings);
    application.setDefaultProperties(
        PropertiesLoaderUtils.loadProperties(
            new ClassPathResource("defaults.properties", RelayService.class)));
    application.run();
  }

  @Bean
  Systems systems(Environment settings) {
    return Systems.of(settings);
  }

  @Bean
  Operations operations(Systems systems) {
    return new Operations(systems);
  }

  @EventListener
  void announce(WebServerInitializedEvent started) {
    String address = started.getApplicationContext().getEnvironment().getProperty("server.address");
    int port = started.getWebServer().getPort();
    LoggerFactory.getLogger(RelayService.class)
        .info("Listening on port {}: http://{}:{}", port, address, port);
  }
}

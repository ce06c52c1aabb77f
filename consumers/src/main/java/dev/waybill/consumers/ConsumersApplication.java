package dev.waybill.consumers;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;

/** Runs the consumers that are switched on, and serves their reports. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@ComponentScan(excludeFilters = @Filter(type = FilterType.CUSTOM, classes = SwitchedOff.class))
public final class ConsumersApplication {
  private ConsumersApplication() {}

  public static void main(String[] args) {
    SpringApplication.run(ConsumersApplication.class, args);
  }
}

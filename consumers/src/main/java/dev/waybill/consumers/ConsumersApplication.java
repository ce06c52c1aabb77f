package dev.waybill.consumers;

import jakarta.mail.util.StreamProvider;
import org.eclipse.angus.mail.util.MailStreamProvider;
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
    // Otherwise Jakarta Mail searches every jar for it, several times a message.
    System.setProperty(StreamProvider.class.getName(), MailStreamProvider.class.getName());
    SpringApplication.run(ConsumersApplication.class, args);
  }
}

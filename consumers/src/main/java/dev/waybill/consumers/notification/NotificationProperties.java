package dev.waybill.consumers.notification;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How mail is sent. The server itself is set under {@code spring.mail}.
 *
 * @param from the sender's address; its domain ends each Message-ID
 * @param firstRetry the wait after a temporary refusal, which doubles up to 64 times this
 */
@ConfigurationProperties("consumers.notification")
record NotificationProperties(
    @DefaultValue("payroll@localhost") String from, @DefaultValue("1m") Duration firstRetry) {

  NotificationProperties {
    if (!Addresses.isPlain(from)) {
      throw new IllegalArgumentException(
          "consumers.notification.from must be a bare address, such as payroll@example.com");
    }
  }

  String domain() {
    return from.substring(from.indexOf('@') + 1);
  }
}

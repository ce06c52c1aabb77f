package dev.waybill.outbox;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The outbox's settings.
 *
 * @param maxEventSize Size above which an event is refused, counting its key and headers. The
 *     default suits Kafka's default limits. From 1KB to 10MB.
 */
@ConfigurationProperties(prefix = "waybill.outbox", ignoreUnknownFields = false)
record OutboxProperties(@DefaultValue("1MB") DataSize maxEventSize) {

  OutboxProperties {
    if (maxEventSize.compareTo(DataSize.ofKilobytes(1)) < 0
        || maxEventSize.compareTo(DataSize.ofMegabytes(10)) > 0) {
      throw new IllegalArgumentException(
          "waybill.outbox.max-event-size must be from 1KB to 10MB, but is " + maxEventSize);
    }
  }
}

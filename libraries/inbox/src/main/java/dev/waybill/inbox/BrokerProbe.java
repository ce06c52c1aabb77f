package dev.waybill.inbox;

import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a quiet topic from a broker that is down, which look the same to a poll. Never blocks. */
final class BrokerProbe {
  private static final Logger log = LoggerFactory.getLogger(BrokerProbe.class);
  private static final Duration INTERVAL = Duration.ofSeconds(5);

  private final Admin admin;
  private final String consumer;
  private Deadline next = Deadline.after(INTERVAL);
  private volatile boolean unreachable;

  BrokerProbe(Admin admin, String consumer) {
    this.admin = admin;
    this.consumer = consumer;
  }

  boolean isUnreachable() {
    return unreachable;
  }

  void answered() {
    unreachable = false;
    next = Deadline.after(INTERVAL);
  }

  void probeIfDue() {
    if (next.hasPassed()) {
      next = Deadline.after(INTERVAL);
      var options = new DescribeClusterOptions().timeoutMs((int) INTERVAL.toMillis());
      var _ =
          admin
              .describeCluster(options)
              .clusterId()
              .whenComplete((_, failure) -> record(failure != null));
    }
  }

  private void record(boolean failed) {
    if (failed && !unreachable) {
      log.warn("Consumer '{}' waits for Kafka, which does not answer", consumer);
    }
    unreachable = failed;
  }
}

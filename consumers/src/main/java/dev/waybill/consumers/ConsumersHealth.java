package dev.waybill.consumers;

import dev.waybill.inbox.Inbox;
import dev.waybill.inbox.Inbox.ConsumerStatus;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Up while every consumer that is switched on is able to read. */
@Component
class ConsumersHealth implements HealthIndicator {
  private final Inbox inbox;

  ConsumersHealth(Inbox inbox) {
    this.inbox = inbox;
  }

  @Override
  public Health health() {
    Health.Builder health = Health.up();
    for (ConsumerStatus consumer : inbox.status()) {
      health.withDetail(consumer.consumer(), consumer.state());
      if (consumer.state() != Inbox.State.RUNNING) {
        health.down();
      }
    }
    return health.build();
  }
}

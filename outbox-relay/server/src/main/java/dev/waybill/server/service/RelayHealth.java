package dev.waybill.server.service;

import dev.waybill.relay.Relay;
import dev.waybill.relay.RelayStatus;
import dev.waybill.server.access.Secrets;
import java.util.Objects;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Up for a standby, and for a leader whose position advances. It takes no part in liveness. */
@Component("relayHealthIndicator")
record RelayHealth(Relay relay) implements HealthIndicator {

  @Override
  public Health health() {
    RelayStatus status = relay.status();
    Health.Builder health =
        (status.healthy() ? Health.up() : Health.down())
            .withDetail("name", status.name())
            .withDetail("role", status.role())
            .withDetail("advancing", status.advancing())
            .withDetail("published", status.published());
    if (!status.healthy()) {
      String problem =
          Objects.requireNonNullElse(status.problem(), "its position is not advancing");
      health.withDetail("problem", Secrets.mask(problem));
    }
    return health.build();
  }
}

package dev.waybill.consumers.attendance;

import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.events.Envelope;
import dev.waybill.inbox.Handler;
import dev.waybill.payroll.events.PayrollFrozen;
import dev.waybill.payroll.events.PayrollUnfrozen;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

@Component
@Order(4)
class AttendanceConsumer implements PayrollConsumer {
  private static final String NAME = "attendance";

  private final Locks locks;

  AttendanceConsumer(Locks locks) {
    this.locks = locks;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String purpose() {
    return "Whether a month’s attendance may still change, and who froze or unfroze it.";
  }

  @Handler(consumer = NAME)
  void onFrozen(Envelope<PayrollFrozen> received) {
    PayrollFrozen frozen = received.event();
    locks.add(
        new LockChange(
            frozen.month(),
            frozen.step(),
            true,
            frozen.revision(),
            frozen.frozenBy(),
            null,
            received.time()));
  }

  @Handler(consumer = NAME)
  void onUnfrozen(Envelope<PayrollUnfrozen> received) {
    PayrollUnfrozen unfrozen = received.event();
    locks.add(
        new LockChange(
            unfrozen.month(),
            unfrozen.step(),
            false,
            unfrozen.revision(),
            unfrozen.unfrozenBy(),
            unfrozen.reason(),
            received.time()));
  }
}

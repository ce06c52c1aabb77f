package dev.waybill.consumers;

import static dev.waybill.consumers.Running.api;
import static dev.waybill.consumers.Running.deliver;
import static dev.waybill.consumers.Running.newMonth;
import static dev.waybill.consumers.Visitor.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.consumers.Running.Sent;
import dev.waybill.payroll.events.PayrollFrozen;
import dev.waybill.payroll.events.PayrollUnfrozen;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttendanceTest {
  private final YearMonth month = newMonth();

  @ParameterizedTest
  @ValueSource(strings = {"123", "132", "213", "231", "312", "321", "12121", "3132"})
  void followsTheHighestStepSoFarInAnyOrderOfArrival(String order) {
    List<Sent> steps =
        List.of(
            new Sent(new PayrollFrozen(month, 1, 1, "approver")),
            new Sent(new PayrollUnfrozen(month, 1, 2, "approver", "Overtime was missing")),
            new Sent(new PayrollFrozen(month, 2, 3, "approver")));
    assertThat(locked()).isFalse();

    int highest = 0;
    for (int step : order.chars().map(Character::getNumericValue).toArray()) {
      deliver(steps.get(step - 1));
      highest = Math.max(highest, step);

      assertThat(locked()).as("after step %d", step).isEqualTo(highest != 2);
      assertThat(rows(api().json("/api/attendance/months"), "month", "step"))
          .contains(month + " " + highest);
    }
  }

  private boolean locked() {
    return api().json("/api/attendance/months/" + month).get("locked").asBoolean();
  }
}

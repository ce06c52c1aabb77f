package dev.waybill.consumers;

import static dev.waybill.consumers.Payslips.USUAL;
import static dev.waybill.consumers.Payslips.closing;
import static dev.waybill.consumers.Payslips.payslip;
import static dev.waybill.consumers.Running.api;
import static dev.waybill.consumers.Running.browser;
import static dev.waybill.consumers.Running.deliver;
import static dev.waybill.consumers.Running.newMonth;
import static dev.waybill.consumers.Visitor.rows;
import static dev.waybill.consumers.Visitor.valuesAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.consumers.Running.Sent;
import dev.waybill.payroll.events.PaySlipCalculated;
import dev.waybill.payroll.events.PayrollCalculated;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AnalyticsTest {
  private final YearMonth month = newMonth();

  @Test
  void showsTheLatestWholeRevisionUntilTheIssuedMonthIsWhole() {
    deliver(
        calculated(1, "A1", "Ops"),
        calculated(1, "A2", "Sales"),
        new PayrollCalculated(month, 1, 2, USUAL));
    assertThat(total()).isEqualTo("PROVISIONAL 2 2200.00");

    deliver(new PayrollCalculated(month, 2, 1, USUAL));
    assertThat(total()).isEqualTo("PROVISIONAL 2 2200.00");

    deliver(calculated(2, "A1", "Ops"));
    assertThat(total()).isEqualTo("PROVISIONAL 1 2100.00");
    assertThat(departments()).containsExactly("Ops 1 2100.00");

    var issued = payslip(month, "A1");
    deliver(closing(issued));
    assertThat(total()).isEqualTo("PROVISIONAL 1 2100.00");

    deliver(issued);
    assertThat(total()).isEqualTo("ISSUED 1 3387.45");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void neverAddsUpRevisionsWhateverTheOrder(int seed) {
    var twice = new Sent(calculated(2, "A2", "Ops"));
    var events =
        new ArrayList<Object>(
            List.of(
                calculated(1, "A1", "Sales"),
                new PayrollCalculated(month, 1, 1, USUAL),
                calculated(2, "A1", "Ops"),
                twice,
                twice,
                new PayrollCalculated(month, 2, 2, USUAL),
                calculated(3, "A1", "Unfinished")));
    Collections.shuffle(events, new Random(seed));

    events.forEach(Running::deliver);

    assertThat(total()).isEqualTo("PROVISIONAL 2 4200.00");
    assertThat(departments()).containsExactly("Ops 2 4200.00");
  }

  @Test
  void aRevisionThatArrivesLateDoesNotReplaceWhatWasIssued() {
    var issued = payslip(month, "A1");
    deliver(issued, closing(issued));

    deliver(calculated(1, "A1", "Sales"), new PayrollCalculated(month, 1, 1, USUAL));

    assertThat(departments()).containsExactly("Ops 1 3387.45");
  }

  @Test
  void chartsDrawBarsInProportion() {
    deliver(
        calculated(1, "A1", "Ops"),
        calculated(1, "A2", "Sales"),
        calculated(1, "A3", "Sales"),
        new PayrollCalculated(month, 1, 3, USUAL));

    var chart = browser().page("/analytics/" + month).selectFirst("svg.chart");

    assertThat(chart.select("text").eachText()).containsExactly("Sales", "2.2K", "Ops", "1.1K");
    assertThat(chart.select("rect.provisional").eachAttr("width")).containsExactly("300", "150");
  }

  /** Gross is 1,000 times the revision, and employer NIC 100. */
  private PaySlipCalculated calculated(int revision, String id, String department) {
    return new PaySlipCalculated(
        id,
        month,
        revision,
        department,
        BigDecimal.valueOf(1000L * revision),
        BigDecimal.valueOf(100));
  }

  private String total() {
    return valuesAt(
        api().json("/api/analytics/months/" + month), "basis", "figures/headcount", "figures/cost");
  }

  private List<String> departments() {
    JsonNode page = api().json("/api/analytics/months/" + month + "/departments");
    return rows(page.get("items"), "department", "figures/headcount", "figures/cost");
  }
}

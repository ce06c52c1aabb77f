package dev.waybill.consumers;

import static dev.waybill.consumers.Payslips.amounts;
import static dev.waybill.consumers.Payslips.closing;
import static dev.waybill.consumers.Payslips.payslip;
import static dev.waybill.consumers.Running.api;
import static dev.waybill.consumers.Running.deliver;
import static dev.waybill.consumers.Running.newMonth;
import static dev.waybill.consumers.Running.parked;
import static dev.waybill.consumers.Running.soon;
import static dev.waybill.consumers.Visitor.rows;
import static dev.waybill.consumers.Visitor.valuesAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.consumers.Running.Sent;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaxTest {
  private final YearMonth month = newMonth();

  @Test
  void owesPayeAndBothNicsLessRefundsByThe22ndAndCountsADuplicateOnce() {
    var paid = payslip(month, "T1");
    var refunded = payslip(month, "T2", "Ops", amounts("0.00 -209.60 0.00 0.00 0.00 0.00 209.60"));
    var twice = new Sent(paid);

    deliver(twice, refunded, twice);
    deliver(twice);

    assertThat(total("payslips", "tax", "employeeNic", "employerNic", "owed", "dueBy"))
        .isEqualTo("2 180.60 156.16 387.45 724.21 " + month.getYear() + "-05-22");
    assertThat(
            rows(
                api().json("/api/tax/months/" + month + "/payslips").get("items"),
                "employeeId",
                "tax"))
        .containsExactly("T1 390.20", "T2 -209.60");
  }

  @Test
  void isFinalOnlyWhenTheCloseAndEveryPayslipHaveArrived() {
    var first = payslip(month, "T1");
    var second = payslip(month, "T2");

    deliver(first);
    assertThat(total("complete")).isEqualTo("false");
    deliver(closing(first, second));
    assertThat(total("complete")).isEqualTo("false");
    deliver(second);
    assertThat(total("complete")).isEqualTo("true");
  }

  @Test
  void anEmployeesYearToDateStartsAgainInApril() {
    deliver(
        payslip(month.plusMonths(12), "T/ytd"),
        payslip(month.plusMonths(11), "T/ytd"),
        payslip(month.plusMonths(8), "T/ytd"));

    assertThat(rows(api().json("/api/tax/payslips?employeeId=T/ytd"), "payslip/month", "taxToDate"))
        .containsExactly(
            month.plusMonths(12) + " 390.20",
            month.plusMonths(11) + " 780.40",
            month.plusMonths(8) + " 390.20");
  }

  @Test
  void parksASecondPayslipForAnEmployeesMonthAndGoesOn() {
    var second = new Sent(payslip(month, "T-twice"));

    deliver(payslip(month, "T-twice"), second, payslip(month, "T1"));

    assertThat(parked("tax", second)).contains("already has a payslip");
    soon().untilAsserted(() -> assertThat(total("payslips", "tax")).isEqualTo("2 780.40"));
  }

  @Test
  void parksAFractionOfAPennyWithoutQuotingIt() {
    var inexact =
        new Sent(payslip(month, "T-inexact", "Ops", amounts("777.005 0 0 0 0 0 777.005")));

    deliver(inexact);

    assertThat(List.of("tax", "finance", "analytics"))
        .allSatisfy(consumer ->
            assertThat(parked(consumer, inexact))
                .contains("fraction of a penny")
                .doesNotContain("777.0"));
  }

  private String total(String... fields) {
    return valuesAt(api().json("/api/tax/months/" + month), fields);
  }
}

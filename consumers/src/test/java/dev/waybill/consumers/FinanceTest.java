package dev.waybill.consumers;

import static dev.waybill.consumers.Payslips.USUAL;
import static dev.waybill.consumers.Payslips.amounts;
import static dev.waybill.consumers.Payslips.closing;
import static dev.waybill.consumers.Payslips.payslip;
import static dev.waybill.consumers.Running.api;
import static dev.waybill.consumers.Running.browser;
import static dev.waybill.consumers.Running.deliver;
import static dev.waybill.consumers.Running.newMonth;
import static dev.waybill.consumers.Running.parked;
import static dev.waybill.consumers.Visitor.rows;
import static dev.waybill.consumers.Visitor.valuesAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.consumers.Running.Sent;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollClosed;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FinanceTest {
  private final YearMonth month = newMonth();
  private final PaySlipIssued first = payslip(month, "F1");
  private final PaySlipIssued second =
      payslip(month, "F2", "Sales", amounts("-100.00 -20.00 0.00 0.00 42.50 -37.50 0.00"));

  @Test
  void eachDepartmentsJournalBalancesAndNegativeAmountsChangeSides() {
    var twice = new Sent(first);
    deliver(twice, second, payslip(month, "F3"), twice);

    JsonNode journals = api().json("/api/finance/months/" + month + "/departments").get("items");

    assertThat(rows(journals, "department", "payslips", "journal/debits", "journal/credits"))
        .containsExactly("Ops 2 6774.90 6774.90", "Sales 1 100.00 100.00");
    assertThat(rows(journals.at("/0/journal/lines"), "account", "debit", "credit"))
        .containsExactly(
            "Gross pay 6000.00 0.00",
            "Employer NIC 774.90 0.00",
            "PAYE payable 0.00 780.40",
            "NIC payable 0.00 1087.22",
            "Net pay payable 0.00 4907.28");
    assertThat(rows(journals.at("/1/journal/lines"), "account", "debit", "credit"))
        .containsExactly(
            "Gross pay 0.00 100.00",
            "Expenses reimbursed 42.50 0.00",
            "PAYE payable 20.00 0.00",
            "Employee overpayments 37.50 0.00");
  }

  @ParameterizedTest
  @CsvSource({
    "0, AWAITING_PAYSLIPS AWAITING_PAYSLIPS COMPLETE",
    "1, OPEN AWAITING_PAYSLIPS COMPLETE",
    "2, OPEN OPEN COMPLETE"
  })
  void isCompleteOnlyAfterTheLastEventWhereverTheCloseComes(int position, String expected) {
    var events = new ArrayList<Object>(List.of(first, second));
    events.add(position, closing(first, second));

    var seen = new ArrayList<String>();
    for (Object event : events) {
      deliver(event);
      seen.add(status());
    }

    assertThat(String.join(" ", seen)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void aPennyOutInAnyTotalIsAMismatch(int total) {
    String penny = "0 ".repeat(total) + "0.01" + " 0".repeat(6 - total);

    deliver(first, new PayrollClosed(month, 1, USUAL.plus(amounts(penny))));

    assertThat(status()).isEqualTo("MISMATCH");
  }

  @Test
  void aPayslipTooManyIsAMismatchEvenIfItIsForNothing() {
    deliver(first, closing(first));
    assertThat(status()).isEqualTo("COMPLETE");

    deliver(payslip(month, "F-extra", "Ops", Amounts.ZERO));

    assertThat(status()).isEqualTo("MISMATCH");
    assertThat(browser().page("/finance/" + month).select(".notice.bad").text())
        .contains("Do not post");
  }

  @Test
  void parksAPayslipThatWouldUnbalanceTheJournal() {
    var wrong = new Sent(payslip(month, "F-wrong", "Ops", amounts("100.00 0 0 0 0 0 99.00")));

    deliver(wrong);

    assertThat(parked("finance", wrong)).contains("net pay does not follow");
    assertThat(browser().page("/").select(".card:contains(Finance)").text())
        .contains("Events missing");
    assertThat(api().get("/api/finance/months/" + month).statusCode()).isEqualTo(404);
  }

  private String status() {
    return valuesAt(api().json("/api/finance/months/" + month), "status");
  }
}

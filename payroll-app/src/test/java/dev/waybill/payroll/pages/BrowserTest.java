package dev.waybill.payroll.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.transaction.support.TransactionTemplate;

/** Leaves a picture of every page in target/screenshots. */
class BrowserTest {
  private static final String AWKWARD_NAME = "Zoë <b>O'Neil</b> & Co";
  private static final List<String> DEPARTMENTS =
      List.of("Engineering", "Finance", "Operations", "Sales", "Support");

  private final Payroll payroll = Payroll.empty();
  @TempDir Path directory;
  private Browser browser;

  @Test
  void twoPeopleTakeAMonthFromImportToClose() throws IOException {
    try (Browser opened = new Browser(payroll)) {
      browser = opened;
      browser.open("/");
      browser.see("h1", "Sign in");
      browser.screenshot("sign-in");
      browser.signIn("preparer");
      browser.screenshot("no-runs");
      importRoster();
      enterInputs();
      calculate();
      browser.signOut();
      browser.signIn("approver");
      approveIssueAndClose();
      findAPayslip();
      reviewTheNextMonth();
    }
  }

  private void importRoster() throws IOException {
    browser.follow("imports the roster");
    preview("bad.csv", "employee_id,name,annual_salary,start_date\nE1,,36.000,13/13/2020\n");
    browser.see("#faults", "name is required", "ambiguous", "must be a date");
    browser.screenshot("roster-faults");

    browser.open("/roster");
    preview(
        "roster.csv",
        IntStream.rangeClosed(2, 1200)
            .mapToObj(n ->
                String.format(
                    Locale.ROOT,
                    "E%04d,Employee %d,%s,%d,010203,%08d\n",
                    n,
                    n,
                    DEPARTMENTS.get(n * n / 7 % 5),
                    24_000 + n * 7919 % 50_000,
                    n))
            .collect(
                Collectors.joining(
                    "",
                    "employee_id,name,department,annual_salary,sort_code,account_number\nE0001,"
                        + AWKWARD_NAME
                        + ",Finance,36000,010203,00123456\n",
                    "")));
    browser.see("#outcome", "Nothing has been changed yet", "1,200");
    browser.screenshot("roster-preview");
    browser.click("#import");
    browser.see("#imported", "has been imported");
  }

  private void preview(String name, String csv) throws IOException {
    browser.type("[name=file]", Files.writeString(directory.resolve(name), csv).toString());
    browser.click("#preview");
  }

  private void enterInputs() {
    payroll
        .enter(
            "expenses",
            new ExpenseClaimed(
                "E0004", "C7", 1, Approval.APPROVED, LocalDate.of(2026, 1, 5), BigDecimal.TEN))
        .json();
    browser.follow("Inputs");
    browser.choose("#leave [name=to]", "2026-04-14");
    enter("#leave", "E0001", "2026-04-13");
    browser.see("#success", "Unpaid days");
    browser.type("#overtime [name=hours]", "10");
    enter("#overtime", "E0001", "2026-04-20");
    browser.see("#success", "10 hours");
    browser.type("#expense [name=amount]", "1");
    enter("#expense", "E9999", "2026-04-21");
    browser.see("#refusal", "No employee has the id E9999");
    for (String amount : List.of("42.50", "999.00")) {
      browser.type("#expense [name=amount]", amount);
      enter("#expense", "E0001", amount.equals("42.50") ? "2026-04-21" : "2026-04-22");
      browser.see("#success", amount);
    }
    browser.screenshot("inputs");
    browser.follow("E0001");
    browser.click(".cancel");
    browser.see("#success", "£999.00", "cancelled");
  }

  private void enter(String form, String employeeId, String date) {
    browser.type(form + " [name=employeeId]", employeeId);
    browser.choose(form + " [name=date]", date);
    browser.click(form + " button");
  }

  private void calculate() {
    browser.follow("Pay runs");
    browser.choose("[name=month]", "2026-04");
    // The lock stalls the calculation, so that the page has to follow it to its end.
    payroll
        .bean(TransactionTemplate.class)
        .executeWithoutResult(_ -> {
          payroll.sql("lock table payroll.opening_balance");
          browser.click("#calculate");
          browser.see("main", "Calculating", "0 of 1,200");
          browser.screenshot("run-working");
        });
    browser.see("#state", "Calculated");
    assertThat(browser.has("#freeze")).isFalse();
  }

  private void approveIssueAndClose() {
    browser.follow("April 2026");
    browser.see("#left-out", "0 rejected", "1 orphaned");
    browser.screenshot("run");
    browser.click("#freeze");
    browser.see("#state", "Frozen");
    browser.screenshot("run-frozen");
    browser.type("[name=reason]", "Checking overtime");
    browser.click("#unfreeze");
    browser.see("main", "Unfroze the run: Checking overtime");
    browser.click("#freeze");
    browser.see("#state", "Frozen");
    browser.click("#issue");
    browser.see("#state", "Issued");
    browser.click("#close");
    browser.see("#state", "Closed");
    assertThat(payroll.published(PaySlipIssued.class)).hasSize(1200);
  }

  private void findAPayslip() throws IOException {
    browser.follow("Find a payslip");
    browser.follow("Next page");
    browser.see("tbody tr", "E0051");
    browser.screenshot("payslips");
    browser.type("[name=q]", "zoë");
    browser.click("#find");
    browser.see("tbody", AWKWARD_NAME);
    browser.follow("E0001");
    browser.see("main", AWKWARD_NAME, "£3,076.92", "£42.50", "£2,551.51");
    browser.screenshot("payslip");
    Files.write(
        Path.of("target/screenshots/payslip.pdf"),
        payroll.get("/api/runs/2026-04/payslip.pdf?employeeId=E0001").response().body());
  }

  private void reviewTheNextMonth() {
    payroll.importRoster(
        """
        employee_id,name,annual_salary,account_number,ni_category
        E0002,Employee 2,90000,87654321,A
        E0003,Employee 3,30000,00000003,Q
        """);
    payroll.calculate("2026-05");
    visit("/runs/2026-05", "run-problems", "no NI category Q");
    visit("/runs/2026-05/changes", "changes", "Bank account changed");
    visit("/", "runs", "May 2026");
    visit("/employees", "employees", AWKWARD_NAME);
    visit("/employee?employeeId=E0001", "employee", "First import");
    visit("/reconciliation", "reconciliation", "£10.00 on 2026-01-05");
    visit("/reconciliation?rejected=true", "rejected", "There are none");
    visit("/reports", "reports", "Bank file");
    visit("/audit", "audit", "Closed the month");
    visit("/runs/2030-01", "error", "There is no pay run for 2030-01");
    visit("/employee?employeeId=%00", "bad-request", "has the wrong form");
    visit("/nowhere", "not-found", "There is no such page");
  }

  private void visit(String path, String name, String expected) {
    browser.open(path);
    browser.see("main", expected);
    browser.screenshot(name);
  }
}

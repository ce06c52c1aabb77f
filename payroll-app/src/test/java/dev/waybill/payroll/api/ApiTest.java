package dev.waybill.payroll.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.events.input.Approval;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.payrun.domain.RunStatus;
import dev.waybill.payroll.payslip.domain.DepartmentTotal;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openpdf.text.pdf.PdfReader;
import org.openpdf.text.pdf.parser.PdfTextExtractor;
import tools.jackson.databind.JsonNode;

class ApiTest {
  private static final String RUN = "/api/runs/2026-04";
  private final Payroll payroll = Payroll.empty();

  @BeforeEach
  void employ() {
    payroll.importRoster(
        """
        employee_id,name,annual_salary,sort_code,account_number
        001,"Łukasz <b>Zoë</b>, 100%",36000,010203,00123456
        002,=SUM(A1),36000,,
        003,Unpaid,0,,
        """);
  }

  @Test
  void theBankFilePaysNetAndEndsInTheRunsTotal() {
    payroll.calculate("2026-04");
    assertThat(payroll.get(RUN + "/bank.csv").problem(409))
        .contains("once its payslips are issued");

    assertThat(payroll.pay("2026-04").totals().net()).isEqualTo("4907.28");

    assertThat(payroll.get(RUN + "/bank.csv").text())
        .isEqualTo(
            """
            record,employee_id,name,sort_code,account_number,pay_date,payments,amount
            PAYMENT,001,"Łukasz <b>Zoë</b>, 100%",010203,00123456,2026-04-30,1,2453.64
            NO_ACCOUNT,002,'=SUM(A1),,,2026-04-30,1,2453.64
            TOTAL,,,,,2026-04-30,2,4907.28
            """);
  }

  @Test
  void theRegisterAndThePayslipListHoldEveryone() {
    payroll.calculate("2026-04");

    assertThat(payroll.get(RUN + "/payslips.csv").text().lines())
        .hasSize(4)
        .startsWith(
            "employee_id,gross,tax,employee_nic,employer_nic,net",
            "001,3000.00,390.20,156.16,387.45,2453.64");
    assertThat(payroll.get(RUN + "/register.csv").text().lines())
        .hasSize(4)
        .contains(
            "002,'=SUM(A1),Unassigned,1257L,A,3000.00,390.20,156.16,387.45,0.00,0.00,2453.64,3000.00,390.20,0.00");
  }

  @Test
  void thePdfSpellsTheNameAndIsADraftUntilIssued() throws IOException {
    payroll.calculate("2026-04");
    assertThat(pdfText()).contains("Draft");

    payroll.pay("2026-04");

    assertThat(pdfText())
        .contains("Łukasz <b>Zoë</b>, 100%", "£2,453.64", "Ending 3456")
        .doesNotContain("Draft", "□");
  }

  @Test
  void thePdfNamesWhatItCannotDrawAndWritesHebrewFromTheRight() throws IOException {
    payroll.importRoster("employee_id,name,annual_salary,department\n001,李𠮷 Li,36000,דנה");
    payroll.calculate("2026-04");

    assertThat(pdfText()).contains("李□ Li", "they are U+20BB7.", "הנד");
  }

  @Test
  void thePdfHoldsChineseAndJapaneseGlyphsOnlyWhenItUsesThem() throws IOException {
    payroll.calculate("2026-04");
    assertThat(pdf().text()).contains("DejaVuSans").doesNotContain("NotoSans");

    payroll.importRoster("employee_id,name,annual_salary,department\n001,陳𫍣 Chen,36000,けいり部");
    payroll.calculate("2026-04");

    assertThat(pdfText()).contains("陳𫍣 Chen", "けいり部").doesNotContain("□");
    assertThat(pdf().text()).contains("+NotoSans");
    assertThat(pdf().response().body()).hasSizeLessThan(100_000);
  }

  @Test
  void listsArePagedAndSearched() {
    payroll.calculate("2026-04");

    assertThat(payroll.get(RUN + "/payslips?limit=2").json().get("next").asString())
        .isEqualTo("002");
    assertThat(ids(RUN + "/payslips?limit=2&after=002")).containsExactly("003");
    assertThat(ids(RUN + "/payslips?q=%25")).containsExactly("001");
    assertThat(ids("/api/employees?q=PAID+03")).containsExactly("003");
    assertThat(ids("/api/employees?q=ZO%C3%8B+%C5%82ukasz")).containsExactly("001");
  }

  @Test
  void aChangedBankAccountHeadsTheChanges() {
    payroll.pay("2026-04");
    payroll.importRoster(
        """
        employee_id,name,annual_salary,sort_code,account_number
        002,Two,36000,111111,22222222
        004,Joiner,90000,,
        """);
    payroll.calculate("2026-05");

    assertThat(ids("/api/runs/2026-05/changes")).containsExactly("002", "004");
  }

  @Test
  void departmentsAddUpToTheLatestRevision() {
    payroll.importRoster(Payroll.roster(1200));
    payroll.calculate("2026-04");
    RunStatus run = payroll.calculate("2026-04");

    assertThat(
            Payroll.JSON.treeToValue(
                payroll.get(RUN + "/departments").json().get("items"), DepartmentTotal[].class))
        .extracting(total ->
            tuple(
                total.payslips(),
                total.withoutAccount(),
                total.totals().net().stripTrailingZeros()))
        .containsExactly(tuple(1203, 1201, run.totals().net().stripTrailingZeros()));
  }

  @Test
  void anEntryThatNoRunWouldPayIsRefused() {
    payroll.calculate("2026-04");

    assertThat(
            payroll
                .enter(
                    "expenses",
                    new ExpenseClaimed(
                        "001",
                        "C1",
                        1,
                        Approval.APPROVED,
                        LocalDate.of(2026, 3, 31),
                        BigDecimal.ONE))
                .problem(409))
        .contains("before the first run");
    assertThat(payroll.get("/api/inputs?employeeId=001").json().get("items")).isEmpty();
  }

  @Test
  void badRequestsGetProblemDetails() {
    assertThat(payroll.get("/api/runs/April").problem(400)).contains("month");
    assertThat(payroll.get(RUN).problem(404)).contains("no pay run");
    assertThat(payroll.get("/api/employees?limit=0").problem(422)).contains("limit");
    for (String path : List.of("employee?employeeId=", "employees?after=", "inputs/evidence?id=")) {
      assertThat(payroll.get("/api/" + path + "a%00b").problem(400)).contains("NUL");
    }
    assertThat(payroll.get("/api/audit?after=x").problem(422)).contains("after");
    assertThat(payroll.enter("expenses", Map.of("amount", "lots")).problem(400))
        .doesNotContain("lots");
    assertThat(
            payroll
                .enter(
                    "expenses",
                    new ExpenseClaimed(
                        "999",
                        "C1",
                        1,
                        Approval.APPROVED,
                        LocalDate.of(2026, 4, 1),
                        BigDecimal.ONE))
                .problem(404))
        .contains("No employee");
  }

  @Test
  void eachRoleDoesOnlyItsOwnPart() {
    Payroll.send(HttpRequest.newBuilder(URI.create(payroll.url("/api/runs")))).problem(401);
    Payroll.send(payroll.request("nobody", "/api/runs")).problem(401);
    Payroll.send(payroll.request("preparer:wrong", "/api/runs")).problem(401);
    Payroll.send(payroll.request("visitor", "/api/runs")).problem(403);
    payroll.post("approver", RUN + "/calculate").problem(403);
    payroll.post("approver", RUN + "/discard").problem(403);
    payroll.post("preparer", RUN + "/freeze?revision=1").problem(403);
    payroll.post("preparer", RUN + "/unfreeze?reason=x").problem(403);
    Payroll.send(
            payroll
                .request("approver", "/api/roster")
                .header("Content-Type", "text/csv")
                .POST(HttpRequest.BodyPublishers.ofString(Payroll.roster(1))))
        .problem(403);
    assertThat(
            payroll
                .get("/runs/2026-04/register.csv")
                .response()
                .headers()
                .firstValue("Location")
                .orElseThrow())
        .endsWith("/login");
  }

  @Test
  void theApiDescribesItself() {
    JsonNode description = payroll.get("/api/openapi.json").json();

    assertThat(description.get("paths").propertyNames())
        .contains("/api/roster", "/api/runs/{month}/freeze", "/api/runs/{month}/bank.csv")
        .allMatch(path -> path.startsWith("/api/"));
    assertThat(description.at("/components/schemas/RunStatus/properties/month/type").asString())
        .isEqualTo("string");
  }

  private List<String> ids(String path) {
    return payroll.get(path).json().findValuesAsString("employeeId");
  }

  private Payroll.Reply pdf() {
    return payroll.get(RUN + "/payslip.pdf?employeeId=001");
  }

  private String pdfText() throws IOException {
    try (PdfReader pdf = new PdfReader(pdf().response().body())) {
      return new PdfTextExtractor(pdf).getTextFromPage(1);
    }
  }
}

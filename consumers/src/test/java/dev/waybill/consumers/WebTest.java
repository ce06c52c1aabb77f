package dev.waybill.consumers;

import static dev.waybill.consumers.Payslips.USUAL;
import static dev.waybill.consumers.Payslips.closing;
import static dev.waybill.consumers.Running.api;
import static dev.waybill.consumers.Running.browser;
import static dev.waybill.consumers.Running.deliver;
import static dev.waybill.consumers.Running.newMonth;
import static dev.waybill.consumers.Visitor.rows;
import static dev.waybill.consumers.Visitor.valuesAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.events.PaySlipIssued;
import dev.waybill.payroll.events.PayrollUnfrozen;
import java.net.http.HttpResponse;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WebTest {
  private static final String MARKUP = "=1+1 <i>x</i>";
  private static final int PAYSLIPS = 1_001;
  private static final YearMonth MONTH = newMonth();

  @BeforeAll
  static void runAMonth() {
    PaySlipIssued[] payslips =
        IntStream.range(0, PAYSLIPS)
            .mapToObj(n ->
                new PaySlipIssued(
                    "W&%04d".formatted(n), MONTH, MARKUP, null, MARKUP + n % 60, USUAL))
            .toArray(PaySlipIssued[]::new);
    deliver((Object[]) payslips);
    deliver(closing(payslips), new PayrollUnfrozen(MONTH, 1, 2, "approver", MARKUP));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/tax/MONTH",
        "/tax/employee?id=W%260000",
        "/finance/MONTH",
        "/notification?month=MONTH",
        "/attendance",
        "/attendance/MONTH",
        "/analytics/MONTH"
      })
  void pagesNeedASignInShowUsersTextAsTextAndLoadNothingFromElsewhere(String path) {
    assertThat(api().get(at(path)).headers().firstValue("Location").orElseThrow())
        .endsWith("/login");

    Document page = browser().page(at(path));

    assertThat(page.select("main").text()).contains(MARKUP);
    assertThat(page.select("i")).isEmpty();
    assertThat(page.outerHtml()).doesNotContainPattern("(src|href)=\"(\\w+:|//)");
  }

  @Test
  void theNavigationLeadsToEachConsumersMonths() {
    Visitor browser = browser();
    List<String> sections = browser.page("/").select("nav a").eachAttr("href");

    assertThat(sections)
        .containsExactly("/tax", "/finance", "/notification", "/attendance", "/analytics");
    assertThat(sections)
        .allSatisfy(
            path -> assertThat(browser.page(path).text()).contains("April " + MONTH.getYear()));
  }

  @ParameterizedTest
  @CsvSource({
    "/tax/MONTH, 1001",
    "/notification?month=MONTH&status=NO_ADDRESS, 1001",
    "/finance/MONTH, 60",
    "/analytics/MONTH, 60"
  })
  void nextPageLinksVisitEveryRowOnce(String path, int count) {
    Visitor browser = browser();
    var keys = new ArrayList<String>();
    for (String next = at(path); !next.isEmpty(); ) {
      Document page = browser.page(next);
      keys.addAll(page.select("table").last().select("tbody td:first-child").eachText());
      next = page.select("a[rel=next]").attr("abs:href");
    }
    assertThat(keys).hasSize(count).doesNotHaveDuplicates();
  }

  @Test
  void theApiPagesByKey() {
    JsonNode first = api().json(at("/api/tax/months/MONTH/payslips?limit=1000"));
    JsonNode last = api().json(at("/api/tax/months/MONTH/payslips?limit=1&after=W%260999"));

    assertThat(valuesAt(first, "items/0/employeeId", "next")).isEqualTo("W&0000 W&0999");
    assertThat(rows(last.get("items"), "employeeId")).containsExactly("W&1000");
    assertThat(last.get("next").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "/tax/MONTH/payslips.csv, 1001",
    "/api/tax/months/MONTH/payslips.csv, 1001",
    "/finance/MONTH/journal.csv, 300",
    "/analytics/MONTH/cost.csv, 60"
  })
  void exportsHoldEveryRowAndNoFormula(String path, int count) {
    assertThat(browser().text(at(path)).lines().skip(1))
        .hasSize(count)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.contains("'" + MARKUP));
  }

  @ParameterizedTest
  @CsvSource({
    "approver, /api/tax/months/1999-01, 404, nothing yet for 1999-01",
    "approver, /api/finance/months/1999-01/journal.csv, 404, nothing yet",
    "approver, /api/tax/months/April, 400, month",
    "approver, /api/tax/months/-9999-01, 400, YYYY-MM",
    "approver, /api/tax/months/MONTH/payslips?limit=1001, 400, limit must be 1 to 1000",
    "approver, /api/tax/months/MONTH/payslips?limit=many, 400, Invalid",
    "approver, /api/tax/payslips?employeeId=%00, 400, NUL",
    "stranger, /api/tax/months, 401, credentials"
  })
  void badRequestsGetProblemDetails(String user, String path, int status, String detail) {
    HttpResponse<String> answer = api(user).get(at(path));

    assertThat(answer.statusCode()).isEqualTo(status);
    assertThat(answer.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/problem+json");
    assertThat(valuesAt(JsonMapper.shared().readTree(answer.body()), "detail")).contains(detail);
  }

  @Test
  void openApiDescribesEveryConsumerAndMonthsAsText() {
    JsonNode document = api().json("/api/openapi.json");

    assertThat(List.of("tax", "finance", "notification", "attendance", "analytics"))
        .allMatch(name -> document.get("paths").has("/api/" + name + "/months/{month}"));
    assertThat(
            valuesAt(
                document,
                "components/schemas/TaxMonth/properties/month/type",
                "components/schemas/TaxMonth/properties/owed/type"))
        .isEqualTo("string number");
  }

  @Test
  void aHaltedConsumerIsShownAndTakesHealthDown() {
    String halt =
        "UPDATE waybill.consumer_offset SET halted = ?, resume_offset = ?::bigint WHERE consumer ="
            + " 'attendance'";
    assertThat(api().get("/actuator/health").statusCode()).isEqualTo(200);

    Running.sql().sql(halt).params("records were lost", 0).update();
    try {
      Running.soon().until(() -> api().get("/actuator/health").statusCode() == 503);
      assertThat(browser().page("/").text()).contains("Halted", "records were lost");
    } finally {
      Running.sql().sql(halt).params(null, null).update();
    }
    Running.soon().until(() -> api().get("/actuator/health").statusCode() == 200);
  }

  private static String at(String path) {
    return path.replace("MONTH", MONTH.toString());
  }
}

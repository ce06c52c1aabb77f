package dev.waybill.payroll;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times two months, then every page and export. Not part of the test suite:
 *
 * <pre>
 * mvn -pl payroll-app -am test -Dtest=PayrollBenchmark -Dsurefire.failIfNoSpecifiedTests=false \
 *   -DargLine=-Xmx256m -Demployees=100000
 * </pre>
 *
 * The figures go to payroll-app/target/benchmark.txt.
 */
class PayrollBenchmark {
  private static final int EMPLOYEES = Integer.getInteger("employees", 100_000);
  private static final List<String> PAGES =
      List.of(
          "/",
          "/runs/2026-05",
          "/runs/2026-05/changes",
          "/payslips",
          "/payslips?q=nobody",
          "/runs/2026-05/payslip?employeeId=E0000007",
          "/runs/2026-05/payslip.pdf?employeeId=E0000007",
          "/employees",
          "/employees?q=nobody",
          "/employee?employeeId=E0000007",
          "/roster",
          "/inputs",
          "/inputs?id=E0000007",
          "/reconciliation",
          "/reconciliation?rejected=true",
          "/reports",
          "/audit");

  private final HttpClient browser =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
  private final StringBuilder report = new StringBuilder(EMPLOYEES + " employees\n");
  @TempDir Path directory;

  @Test
  void measure() throws Exception {
    try (Payroll payroll = new Payroll()) {
      month(payroll, "2026-04", roster(0));
      if (!Boolean.getBoolean("firstMonthOnly")) {
        // An expense claim each, so that everyone's pay changes.
        payroll.sql(
            """
            insert into payroll.pay_input
            select employee_id, 'EXPENSE', 'C1', 1, 'APPROVED', '2026-05-05', '2026-05-05', 12.50, 1, true
            from payroll.terms
            """);
        month(payroll, "2026-05", roster(10));
        pages(payroll);
      }
    }
  }

  private void month(Payroll payroll, String month, Path roster) throws Exception {
    time(
        month + " import",
        () ->
            Payroll.send(
                    payroll
                        .request("preparer", "/api/roster?effectiveFrom=2026-04-01")
                        .header("Content-Type", "text/csv")
                        .POST(HttpRequest.BodyPublishers.ofFile(roster)))
                .json());
    time(month + " calculate", () -> payroll.calculate(month));
    time(
        month + " freeze, issue, close",
        () -> {
          payroll.freeze(month).json();
          return assertThat(payroll.issueAndClose(month).payslips()).isEqualTo(EMPLOYEES);
        });
  }

  private void pages(Payroll payroll) throws Exception {
    URI login = URI.create(payroll.url("/login"));
    Matcher token =
        Pattern.compile("name=\"_csrf\" value=\"([^\"]+)")
            .matcher(
                browser
                    .send(
                        HttpRequest.newBuilder(login).build(), HttpResponse.BodyHandlers.ofString())
                    .body());
    assertThat(token.find()).isTrue();
    browser.send(
        HttpRequest.newBuilder(login)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    "username=preparer&password=" + Payroll.PASSWORD + "&_csrf=" + token.group(1)))
            .build(),
        HttpResponse.BodyHandlers.discarding());
    for (String page : PAGES) {
      time(page, 5, () -> fetch(payroll, page));
    }
    for (String file : List.of("register.csv", "bank.csv")) {
      time(file, () -> fetch(payroll, "/runs/2026-05/" + file));
    }
  }

  private Object fetch(Payroll payroll, String path) throws Exception {
    return assertThat(
            browser
                .send(
                    HttpRequest.newBuilder(URI.create(payroll.url(path))).build(),
                    HttpResponse.BodyHandlers.discarding())
                .statusCode())
        .as(path)
        .isEqualTo(200);
  }

  /** With a raise, backdated to April, for the given share of the staff. */
  private Path roster(int percentRaised) throws IOException {
    Stream<String> rows =
        IntStream.range(0, EMPLOYEES)
            .mapToObj(n ->
                String.format(
                    Locale.ROOT,
                    "E%07d,\"Surname%d, Given\",Department"
                        + " %d,%d.00,2020-01-01,e%d@example.org,010203,%08d",
                    n,
                    n,
                    n % 35,
                    20_000 + n * 7919L % 120_000 + (n % 100 < percentRaised ? 1000 : 0),
                    n,
                    n));
    Path file = directory.resolve("roster.csv");
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      out.println(
          "employee_id,name,department,annual_salary,start_date,email,sort_code,account_number");
      rows.forEach(out::println);
    }
    return file;
  }

  private void time(String what, Callable<?> work) throws Exception {
    time(what, 1, work);
  }

  private void time(String what, int times, Callable<?> work) throws Exception {
    report.append(what).append(", ms:");
    for (int i = 0; i < times; i++) {
      long start = System.nanoTime();
      work.call();
      report.append(' ').append(Duration.ofNanos(System.nanoTime() - start).toMillis());
    }
    Files.writeString(Path.of("target/benchmark.txt"), report.append('\n'));
  }
}

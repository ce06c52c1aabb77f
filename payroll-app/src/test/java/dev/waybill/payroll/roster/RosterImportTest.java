package dev.waybill.payroll.roster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.SharedData;
import dev.waybill.payroll.events.Amounts;
import dev.waybill.payroll.workforce.domain.Employment;
import dev.waybill.payroll.workforce.domain.Terms;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RosterImportTest {
  private static final String HEADER = "employee_id,name,annual_salary";
  private final Payroll payroll = Payroll.empty();

  @Test
  void readsAFileAsASpreadsheetSavesIt() {
    RosterOutcome outcome =
        payroll.importRoster(
            "\uFEFFStaff list;;\r\n\r\n"
                + "Employee ID;NAME;Annual salary (£);Start date;Sort code;Account number;Desk\r\n"
                + "007;\"Zoë \\N; \"\"Z\"\"\";£36.000,50;01/02/2024;01-02-03;00123456;4\r\n"
                + ";;;;;;\r\n");

    Terms terms = latest("007");
    assertThat(outcome.ignoredColumns()).containsExactly("Desk");
    assertThat(
            List.of(
                terms.name(),
                terms.annualSalary(),
                terms.startDate(),
                terms.sortCode(),
                terms.accountNumber(),
                terms.taxCode(),
                terms.weeklyHours()))
        .map(Object::toString)
        .containsExactly(
            "Zoë \\N; \"Z\"", "36000.50", "2024-02-01", "010203", "00123456", "1257L", "37.5");
  }

  @Test
  void savingTheFileAgainMakesNoSecondEmployee() {
    payroll.importRoster(HEADER + "\n007,Seven,1\nZoë 1,Zoë,1\n17,Seventeen,1");

    assertThat(payroll.importRoster(HEADER + "\nZoe\u0308\u00a01\u00a0,Zoe\u0308,1").unchanged())
        .isEqualTo(1);
    for (String id : List.of("7", "07", "00017")) {
      assertThat(payroll.upload("", HEADER + "\n" + id + ",Again,1").problem(422))
          .contains("line 2: employee_id is a known id but for its leading zeros");
    }
    assertThat(payroll.importRoster(HEADER + "\n007,Seven,1\n17,Seventeen,1").unchanged())
        .isEqualTo(2);
  }

  @Test
  void emptyCellsAtTheEndOfEveryRowAreHarmless() {
    assertThat(payroll.importRoster(HEADER + "\nE1,A,36000,,\nE2,B,36000,,").added()).isEqualTo(2);
    assertThat(payroll.importRoster(HEADER + ",\nE3,C,36000,\nE4,D,36000,").added()).isEqualTo(2);
  }

  @Test
  void openingBalancesCanBePutRightUntilThereIsAFrozenPayslip() {
    String header = HEADER + ",pay_to_date,tax_to_date\n";
    payroll.importRoster(HEADER + "\nE1,One,36000");
    payroll.importRoster(header + "E1,One,36000,30000,390.20");
    payroll.calculate("2026-05");

    assertThat(payroll.importRoster(HEADER + ",pay_to_date\nE1,One,36000,3000").changes())
        .containsExactly(
            new RosterOutcome.Change("E1", "One", "pay_to_date", "30000.00", "3000.00"));
    assertThat(payroll.run("2026-05").stale()).isTrue();
    assertThat(payroll.calculate("2026-05").totals().tax()).isEqualTo("390.40");

    payroll.freeze("2026-05").json();
    assertThat(payroll.importRoster(header + "E1,One,36000,9000,0").openingBalancesIgnored())
        .isOne();
    payroll.issueAndClose("2026-05");
    payroll.calculate("2026-06");
    assertThat(payroll.payslip("2026-06", "E1").balance().payToDate()).isEqualTo("9000.00");
  }

  @Test
  void openingBalancesAreDroppedInApril() {
    payroll.importRoster(
        HEADER
            + ",pay_to_date,tax_to_date,start_date\n"
            + "E1,One,36000,33000,4000,\n"
            + "E2,Two,36000,33000,4000,2026-05-01");
    payroll.pay("2026-03");
    payroll.importRoster(HEADER + ",pay_to_date,tax_to_date\nE3,Three,36000,33000,4000");

    assertThat(payroll.pay("2026-04").totals().tax()).isEqualTo("780.40");
    payroll.calculate("2026-05");
    assertThat(
            Stream.of("E1", "E2", "E3")
                .map(id -> payroll.payslip("2026-05", id).balance().payToDate().toString()))
        .containsExactly("6000.00", "3000.00", "6000.00");
  }

  @Test
  void anotherEncodingMustBeStated() {
    byte[] csv = (HEADER + "\nE1,Zoë,£100\n").getBytes(Charset.forName("windows-1252"));

    assertThat(payroll.upload("", "text/csv", csv).problem(422))
        .contains("line 2: name", "CSV UTF-8");
    payroll.upload("", "text/csv;charset=windows-1252", csv).json();
    assertThat(latest("E1").name()).isEqualTo("Zoë");
  }

  @Test
  void aBadFileImportsNothingAndNamesEachFault() {
    String detail =
        payroll
            .upload(
                "",
                Payroll.roster(6000) + "E1,Again,1\n\nX1,,36.000\nX2,Unquoted,36,000\n,Nobody,1\n")
            .problem(422);

    assertThat(detail)
        .contains(
            "line 6002: employee_id is also on line 2",
            "line 6004: name is required",
            "line 6004: annual_salary is ambiguous",
            "line 6005: has 4 values",
            "line 6006: employee_id is required")
        .doesNotContain("36.000");
    assertThat(payroll.get("/api/employees").json().get("items")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "employee_id,name/E1,A | annual_salary is missing",
        "employee_id,name,annual_salary,department/E1,Ann,36,000, | line 2: annual_salary and the"
            + " next",
        "employee_id,name,annual_salary,department/E1,Ann,36,000 | line 2: annual_salary and the"
            + " next",
        "employee_id,name,annual_salary,/E1,Ann,36,000 | line 2: column 4 has a value but no"
            + " heading",
        "employee_id,annual_salary,name,department/E1,1,Marsh, Zoe,/E2,1,Bo, | line 2: has 5 values"
            + " where line 3 has 4",
        "employee_id,annual_salary,name,department/E2,1,Bo,/E1,1,Marsh, Zoe, | line 3: has 5 values"
            + " where line 2 has 4",
        "employee_id,name,annual_salary/17,A,1/00017,A,1 | line 3: employee_id is also on line 2",
        "employee_id,name,annual_salary/1.23457E+11,A,1 | employee_id is a number as a spreadsheet",
        "id,who/1,A | has no header",
        "employee_id,name,annual_salary | no employees",
        "employee_id,name,Name,annual_salary | name is in the header twice",
        "employee_id,name,annual_salary/E1,\"A,1/E2,B,2 | line 2: has a quote",
        "employee_id,name,annual_salary,sort_code,account_number/E1,A,1,10203,00123456 | sort_code"
            + " must have 6 digits",
        "employee_id,name,annual_salary,tax_code/E1,A,1,1257 | tax_code must be a code",
        "employee_id,name,annual_salary,weekly_hours/E1,A,1,0 | weekly_hours must be more than 0",
        "employee_id,name,annual_salary/E1,A,1000.005 | at most 2 decimals"
      })
  void refuses(String lines, String fault) {
    assertThat(payroll.upload("", lines.replace('/', '\n')).problem(422)).contains(fault);
  }

  @Test
  void stopsAtItsLimits() {
    assertThat(payroll.upload("", HEADER + "\nE1,\"" + "a".repeat(200_000)).problem(422))
        .contains("longer than 64 kB");
    assertThat(
            payroll
                .upload(
                    "",
                    HEADER
                        + """

                        E,too few
                        """
                            .repeat(10_000))
                .problem(422))
        .endsWith("first 200 faults");
    assertThat(payroll.upload("", HEADER + "\n".repeat(2_000_002)).problem(422))
        .contains("2,000,000 lines");
  }

  @Test
  void aLaterImportShowsItsChangesFirstAndTouchesNothingElse() {
    payroll.importRoster(
        HEADER
            + """
            ,email,pay_to_date,tax_to_date
            E1,One,36000,one@example.org,3000,390.20
            E2,Two,36000,,,
            """);
    String later = HEADER + "\nE1,One,43200\nE3,Three,36000\n";

    RosterOutcome preview =
        payroll.upload("?effectiveFrom=2026-06-22&preview=true", later).as(RosterOutcome.class);
    assertThat(preview.changes())
        .containsExactly(
            new RosterOutcome.Change("E1", "One", "annual_salary", "36000.00", "43200.00"));
    assertThat(List.of(preview.added(), preview.changed())).containsOnly(1);
    assertThat(latest("E1").annualSalary()).isEqualTo("36000.00");

    payroll.upload("?effectiveFrom=2026-06-22", later).json();
    assertThat(
            payroll.upload("?effectiveFrom=2026-06-22", later).as(RosterOutcome.class).unchanged())
        .isEqualTo(2);
    assertThat(latest("E1").email()).isEqualTo("one@example.org");
    assertThat(payroll.pay("2026-05").payslips()).isEqualTo(2);
    assertThat(payroll.payslip("2026-05", "E1").amounts().tax()).isEqualTo("390.40");
    assertThat(payroll.calculate("2026-06").payslips()).isEqualTo(3);
    assertThat(payroll.payslip("2026-06", "E1").balance().payToDate()).isEqualTo("9180.00");
  }

  @Test
  void aBackdatedChangeRunsOnUntilThatValueNextChanges() {
    String header = HEADER + ",department,sort_code,account_number\n";
    payroll.importRoster(header + "E1,One,100,A,111111,11111111");
    payroll.upload("?effectiveFrom=2026-06-01", header + "E1,One,100,B,111111,33333333").json();
    payroll.upload("?effectiveFrom=2026-08-01", HEADER + "\nE1,One,300").json();

    payroll.upload("?effectiveFrom=2026-05-01", header + "E1,One,200,A,222222,22222222").json();

    assertThat(payroll.get("/api/employee?employeeId=E1").as(Employment.class).history())
        .map(terms -> terms.annualSalary() + " " + terms.department() + " " + terms.sortCode())
        .containsExactly(
            "100.00 A 111111", "200.00 A 222222", "200.00 B 111111", "300.00 B 111111");
  }

  @Test
  void aJoinerWhoIsImportedLateGetsBackPayAndATransferDoesNot() {
    payroll.importRoster(Payroll.roster(1));
    payroll.pay("2026-04");

    payroll.importRoster(
        HEADER + ",start_date\nE2,Joiner,36000,2026-04-16\nE3,Transfer,36000,2011-01-01");

    payroll.calculate("2026-05");
    assertThat(payroll.payslip("2026-05", "E2").amounts().gross()).isEqualTo("4500.00");
    assertThat(payroll.payslip("2026-05", "E3").amounts().gross()).isEqualTo("3000.00");
  }

  @Test
  void theReferenceRosterGivesTheIndependentTotals() throws IOException {
    assertThat(payroll.importRoster(Files.readString(SharedData.file("roster.csv"))).added())
        .isEqualTo(32_812);

    Amounts totals = payroll.pay("2026-04").totals();

    assertThat(
            List.of(
                totals.gross(),
                totals.tax(),
                totals.employeeNic(),
                totals.employerNic(),
                totals.net()))
        .map(BigDecimal::toString)
        .containsExactly(
            "223268954.26", "57326409.40", "9126839.08", "30523045.89", "156815705.78");
  }

  private Terms latest(String employeeId) {
    return payroll.get("/api/employee?employeeId=" + employeeId).as(Employment.class).latest();
  }
}

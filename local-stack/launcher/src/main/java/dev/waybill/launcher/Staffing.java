package dev.waybill.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Gives payroll its employees, and the month's inputs for those that were generated. */
record Staffing(LocalStack stack, PayrollApi payroll, Database database, Progress progress) {
  static final int DEFAULT_EMPLOYEES = 1_000;
  private static final String GENERATED = "generated-employees";

  void prepare(YearMonth month, @Nullable Integer employees, @Nullable Path roster)
      throws IOException, InterruptedException, SQLException {
    if (roster != null) {
      importRoster(roster);
      return;
    }
    int generated = stack.dir().recall(GENERATED).map(Integer::parseInt).orElse(0);
    int wanted = employees != null ? employees : hasEmployees() ? generated : DEFAULT_EMPLOYEES;
    if (wanted < generated) {
      throw new IllegalStateException(
          "This payroll already has %d generated employees, and an import removes nobody. Give --employees %d or more, or another --data-dir."
              .formatted(generated, generated));
    }
    if (wanted > generated) {
      hire(generated + 1, wanted);
    }
    if (wanted > 0) {
      sendInputs(wanted, month);
    }
  }

  private boolean hasEmployees() throws SQLException {
    return database.count("SELECT count(*) FROM (SELECT FROM payroll.terms LIMIT 1) one") > 0;
  }

  /** Only the new ones are imported, since importing the others again would undo their raises. */
  private void hire(int first, int last) throws IOException, InterruptedException {
    Path roster = stack.dir().path().resolve("generated-roster.csv");
    try (var csv = Files.newBufferedWriter(roster)) {
      Workforce.writeRoster(first, last, csv);
    }
    importRoster(roster);
    stack.dir().note(GENERATED, last);
  }

  private void importRoster(Path roster) throws IOException, InterruptedException {
    progress.step("Importing %s".formatted(roster.getFileName()));
    JsonNode result = payroll.importRoster(roster);
    progress.step(
        "Employees: %,d added, %,d changed, %,d unchanged"
            .formatted(
                result.path("added").asLong(),
                result.path("changed").asLong(),
                result.path("unchanged").asLong()));
  }

  private void sendInputs(int employees, YearMonth month)
      throws IOException, InterruptedException, SQLException {
    progress.step("Sending raises, overtime, leave and expenses to payroll through Kafka");
    var hr = new HrSystems(database);
    hr.publishOnce(employees, month);
    long sent = hr.publishedInAllMonths();
    new Patience(stack, "payroll to receive its inputs")
        .countDown(
            "inputs to go", () -> sent - payroll.get("inputs/summary").path("received").asLong());
  }
}

package dev.waybill.launcher;

import java.io.IOException;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes one month's pay run from wherever it stands to its close. */
record PayMonth(YearMonth month, LocalStack stack, PayrollApi payroll, Progress progress) {

  /** Refuses a month that payroll would, before an import has changed anything. */
  static YearMonth choose(@Nullable YearMonth wanted, PayrollApi payroll)
      throws IOException, InterruptedException {
    List<JsonNode> years = payroll.get("tax-years").valueStream().toList();
    YearMonth month = wanted != null ? wanted : monthOf(years.getLast(), "firstMonth");
    if (years.stream()
        .allMatch(year ->
            month.isBefore(monthOf(year, "firstMonth"))
                || month.isAfter(monthOf(year, "lastMonth")))) {
      throw new IllegalStateException(
          "There are no tax rates for %s. Payroll has them for the tax years %s."
              .formatted(
                  month,
                  String.join(
                      ", ", years.stream().map(year -> year.path("name").asString()).toList())));
    }
    List<JsonNode> runs = payroll.get("runs").valueStream().toList();
    if (!runs.isEmpty() && runs.stream().noneMatch(run -> monthOf(run, "month").equals(month))) {
      JsonNode newest = runs.getFirst();
      YearMonth next =
          monthOf(newest, "month").plusMonths(stateOf(newest).equals("CLOSED") ? 1 : 0);
      if (!month.equals(next)) {
        throw new IllegalStateException(
            "Months are paid in order, and this payroll's next is %s, not %s. Give --month %s, or another --data-dir."
                .formatted(next, month, next));
      }
    }
    return month;
  }

  /** Whether it is too late for employees and inputs to change this month. */
  boolean isFrozen() throws IOException, InterruptedException {
    return state().filter(state -> !state.startsWith("CALCULAT")).isPresent();
  }

  void runToClose() throws IOException, InterruptedException {
    String path = "runs/" + month;
    JsonNode run = state().isPresent() ? payroll.get(path) : calculate(path);
    var patience = new Patience(stack, "the pay run to advance");
    while (!stateOf(run).equals("CLOSED")) {
      run =
          switch (stateOf(run)) {
            case "CALCULATED" ->
                run.path("stale").asBoolean() ? calculate(path) : freeze(path, run);
            case "FROZEN" -> {
              progress.step("Issuing the payslips");
              yield payroll.post("preparer", path + "/issue");
            }
            case "ISSUED" -> {
              progress.step("Closing %s".formatted(month));
              yield payroll.post("approver", path + "/close");
            }
            default -> {
              String state =
                  "%,d of %,d %s"
                      .formatted(
                          run.path("done").asLong(),
                          run.path("total").asLong(),
                          run.path("failure").asString(""))
                      .strip();

              patience.pauseAt(state);
              yield payroll.get(path);
            }
          };
    }
  }

  private JsonNode calculate(String path) throws IOException, InterruptedException {
    progress.step("Calculating %s".formatted(month));
    return payroll.post("preparer", path + "/calculate");
  }

  private JsonNode freeze(String path, JsonNode run) throws IOException, InterruptedException {
    if (run.path("problems").asLong() > 0) {
      throw new IllegalStateException(
          "%d employees cannot be calculated: %s"
              .formatted(run.path("problems").asLong(), payroll.get(path + "/problems")));
    }
    progress.step(
        "Freezing %,d payslips, as the approver".formatted(run.path("payslips").asLong()));
    return payroll.post("approver", path + "/freeze?revision=" + run.path("revision").asInt());
  }

  private Optional<String> state() throws IOException, InterruptedException {
    return payroll
        .get("runs")
        .valueStream()
        .filter(run -> monthOf(run, "month").equals(month))
        .map(PayMonth::stateOf)
        .findFirst();
  }

  private static String stateOf(JsonNode run) {
    return run.path("state").asString();
  }

  private static YearMonth monthOf(JsonNode node, String field) {
    return YearMonth.parse(node.path(field).asString());
  }
}

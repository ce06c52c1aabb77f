package dev.waybill.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "demo",
    sortOptions = false,
    description =
        "Starts the stack, runs one month of payroll through to every consumer, and checks that"
            + " each event arrived once and that the totals agree.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:Everything agrees", "1:A mismatch", "2:The demo could not run"})
final class DemoCommand implements Callable<Integer> {
  @Option(
      names = "--employees",
      paramLabel = "N",
      description =
          "Generate N employees, with leave, overtime, expenses and raises (default: "
              + Staffing.DEFAULT_EMPLOYEES
              + " if payroll has none).")
  @Nullable Integer employees;

  @Option(names = "--roster", paramLabel = "FILE", description = "Import this CSV roster instead.")
  @Nullable Path roster;

  @Option(
      names = "--month",
      paramLabel = "YYYY-MM",
      converter = MonthConverter.class,
      description = "The month to pay (default: April of the newest tax year that has rates).")
  @Nullable YearMonth month;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description =
          "Keep the data here (default: a temporary directory). The next month continues that"
              + " payroll, and a finished month is reported again.")
  @Nullable Path dataDir;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write payslips.csv and summary.json here.")
  @Nullable Path out;

  @Option(names = "--exit", description = "Stop the stack when the month is done.")
  boolean exit;

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException, ExecutionException {
    checkOptions();
    var progress = new Progress();
    DataDir dir = dataDir == null ? DataDir.temporary() : DataDir.at(dataDir);
    try (var stack = new LocalStack(dir, progress)) {
      Summary summary;
      try {
        stack.start();
        summary = new Demo(stack, progress).run(month, employees, roster, out);
      } catch (Exception e) {
        dir.keepLogs();
        throw e;
      }
      progress.say(summary.describe());
      if (!summary.agrees()) {
        dir.keep();
      }
      if (!exit) {
        stack.stayUp();
      }
      return summary.agrees() ? 0 : Main.MISMATCH;
    }
  }

  /** Before anything starts, so that a slip costs no waiting. */
  private void checkOptions() {
    require(employees == null || roster == null, "Give --employees or --roster, not both.");
    require(
        employees == null || (employees >= 1 && employees <= Workforce.MAX_EMPLOYEES),
        "Expected --employees from 1 to " + Workforce.MAX_EMPLOYEES + ", found " + employees + ".");
    require(
        roster == null || (Files.isRegularFile(roster) && Files.isReadable(roster)),
        "Expected --roster to name a readable file, but " + roster + " is not one.");
    if (out != null) {
      out.toFile().mkdirs();
      require(
          Files.isDirectory(out) && Files.isWritable(out),
          "Expected --out to name a writable directory, but " + out + " is not one.");
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalStateException(message);
    }
  }

  static final class MonthConverter implements ITypeConverter<YearMonth> {
    @Override
    public YearMonth convert(String text) {
      if (!text.matches("\\d{4}-(0[1-9]|1[0-2])")) {
        throw new TypeConversionException("expected a month such as 2026-04, found " + text);
      }
      return YearMonth.parse(text);
    }
  }
}

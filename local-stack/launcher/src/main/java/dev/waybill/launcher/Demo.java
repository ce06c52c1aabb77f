package dev.waybill.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.YearMonth;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** One month of payroll on a running stack, from the roster to the proof that it all arrived. */
final class Demo {
  private static final String QUEUED_MAIL =
      "SELECT count(*) FROM notification.mail WHERE status = 'PENDING'";

  private final LocalStack stack;
  private final Progress progress;
  private final PayrollApi payroll;

  Demo(LocalStack stack, Progress progress) {
    this.stack = stack;
    this.progress = progress;
    payroll = new PayrollApi(stack);
  }

  Summary run(
      @Nullable YearMonth wanted,
      @Nullable Integer employees,
      @Nullable Path roster,
      @Nullable Path out)
      throws IOException, InterruptedException, SQLException, ExecutionException {
    YearMonth month = PayMonth.choose(wanted, payroll);
    try (var database = new Database(stack.info().databaseUrl())) {
      var run = new PayMonth(month, stack, payroll, progress);
      if (run.isFrozen()) {
        progress.step(
            "%s is already approved, so its employees and pay stay as they are".formatted(month));
      } else {
        new Staffing(stack, payroll, database, progress).prepare(month, employees, roster);
      }
      Summary summary = summarize(database, month, pay(run, database));
      new Patience(stack, "the notifications to be sent")
          .countDown("mails to send", () -> database.count(QUEUED_MAIL));
      if (out != null) {
        payroll.download("runs/" + month + "/payslips.csv", out.resolve("payslips.csv"));
        Files.writeString(out.resolve("summary.json"), Json.write(summary));
        progress.step("Wrote payslips.csv and summary.json to %s".formatted(out));
      }
      return summary;
    }
  }

  /** Returns how many seconds it took, which for a finished month is what it took then. */
  private double pay(PayMonth run, Database database)
      throws IOException, InterruptedException, SQLException, ExecutionException {
    try (Admin kafka = Admin.create(Map.of("bootstrap.servers", stack.info().kafka()))) {
      long start = System.nanoTime();
      run.runToClose();
      new CatchUp(stack, database, kafka, progress).await();
      double seconds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 1000.0;
      String note = run.month() + ".seconds";
      seconds = stack.dir().recall(note).map(Double::valueOf).orElse(seconds);
      stack.dir().note(note, seconds);
      return seconds;
    }
  }

  private Summary summarize(Database database, YearMonth month, double seconds)
      throws SQLException {
    progress.step("Verifying each event: the outbox against Kafka and every consumer");
    Verification verification = Verification.of(month, database, stack.dir());
    var totals = new Totals(database, month);
    return new Summary(
        month.toString(),
        totals.payslips(),
        totals.gross(),
        totals.tax(),
        totals.net(),
        totals.taxConsumerTax(),
        totals.financeConsumerNet(),
        verification.events(),
        verification.missing(),
        verification.duplicated(),
        verification.sound(),
        seconds);
  }
}

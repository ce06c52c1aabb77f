package dev.waybill.systemtests.payroll;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.events.Amounts;
import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.harness.Database;
import dev.waybill.systemtests.harness.Stopwatch;
import dev.waybill.systemtests.harness.Wait;
import java.time.Duration;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Large months on a 256 MB heap. It asserts the totals and prints the times. The system property
 * {@code employees} lists the size of each month, {@code off} any consumers to switch off, and
 * {@code jvm} any JVM options.
 */
@Tag("slow")
class ConsumerVolumeIT {
  private static final List<String> PAGES =
      List.of(
          "/",
          "/tax",
          "/tax/MONTH",
          "/tax/MONTH?after=E0090000",
          "/tax/employee?id=E0050000",
          "/finance",
          "/finance/MONTH",
          "/notification",
          "/notification?status=REJECTED",
          "/attendance",
          "/attendance/MONTH",
          "/analytics",
          "/analytics/MONTH",
          "/tax/MONTH/payslips.csv");

  @Test
  void largeMonthsAddUp() {
    try (var system = new PayrollSystem("consumer-volume")) {
      var jvm = JavaProcess.jar(PayrollSystem.CONSUMERS).jvm("-XX:+UseSerialGC");
      listed("jvm", "").forEach(jvm::jvm);
      List<String> off = listed("off", "");
      off.forEach(name -> jvm.args("--waybill.inbox.consumers." + name + ".enabled=false"));
      Service consumers = system.start("consumers", jvm).awaitUp();
      YearMonth month = YearMonth.of(2026, 3);
      int months = 0;
      for (String employees : listed("employees", "100000,100000,100000")) {
        month = month.plusMonths(1);
        timeMonth(system, consumers, month, Integer.parseInt(employees));
        months++;
        if (off.isEmpty()) {
          var rest = new Stopwatch();
          system.awaitConsumers(months);
          System.out.printf("the other three: %.2f s later%n", rest.seconds());
        }
      }
      consumers.signIn();
      for (String page : PAGES) {
        if (off.stream().noneMatch(page::contains)) {
          timePage(consumers, page.replace("MONTH", month.toString()));
        }
      }
    }
  }

  /** The consumers are frozen until Kafka has the month, so that the time is theirs alone. */
  private static void timeMonth(
      PayrollSystem system, Service consumers, YearMonth month, int employees) {
    Database database = system.database();
    consumers.process().freeze();
    Amounts totals = MadeUpMonth.publish(system, month, employees);
    Wait.until(
        "the relay",
        () ->
            database.finds(
                "SELECT FROM waybill.event WHERE status = 'sent' AND seq = (SELECT max(seq) FROM"
                    + " waybill.outbox)"));
    Duration cpuBefore = cpuTime(consumers);
    consumers.process().thaw();
    var watch = new Stopwatch();
    String taxAndNet =
        """
        SELECT t.tax || ' ' || f.net FROM tax.month_total t JOIN finance.month_total f USING (month)
        WHERE month = ? AND t.complete AND f.status = 'COMPLETE'
        """;
    Wait.until("tax and finance", () -> database.finds(taxAndNet, month.atDay(1)));
    System.out.printf(
        "%,d payslips in tax and finance: %.2f s, JVM CPU %d ms%n",
        employees, watch.seconds(), cpuTime(consumers).minus(cpuBefore).toMillis());
    assertThat(database.text(taxAndNet, month.atDay(1)))
        .isEqualTo(totals.tax() + " " + totals.net());
  }

  private static Duration cpuTime(Service service) {
    return ProcessHandle.of(service.process().pid())
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow();
  }

  private static void timePage(Service consumers, String path) {
    var millis = new ArrayList<Long>();
    for (int i = 0; i < 3; i++) {
      var watch = new Stopwatch();
      assertThat(consumers.page(path)).isNotEmpty();
      millis.add(watch.elapsed().toMillis());
    }
    System.out.printf("%s: %s ms%n", path, millis);
  }

  private static List<String> listed(String property, String otherwise) {
    return Stream.of(System.getProperty(property, otherwise).split(",", -1))
        .filter(item -> !item.isEmpty())
        .toList();
  }
}

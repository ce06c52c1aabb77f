package dev.waybill.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.PostgresServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DemoIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("waybill.checkout"));
  private static final Duration LIMIT = Duration.ofMinutes(4);

  @TempDir Path dir;

  @Test
  void aKilledStackLeavesNoProcessAndItsPayrollContinues() throws Exception {
    try (JavaProcess april = demo("--employees", "200", "--data-dir", data())) {
      april.await("the demo to finish", () -> april.output().contains("Ctrl-C"));
      assertThat(april.output()).contains("2026-04: 200 payslips", "Everything agrees");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stackFile())))
          .isEqualTo("rw-------");
      assertThat(stack().propertyNames())
          .contains("databaseUrl", "kafka", "relayUrl", "payrollUrl");
      assertThat(april.output())
          .doesNotContain(stack().path("passwords").path("approver").asString(), "password=");
      assertThat(dir.resolve("data/mail").toFile().list()).hasSize(200);
      assertThat(
              count(
                  "SELECT count(DISTINCT kind) FROM payroll.input_evidence WHERE event_id IS NOT"
                      + " NULL"))
          .isEqualTo(4);
      assertThat(count("SELECT count(*) FROM payroll.input_evidence WHERE outcome = 'REJECTED'"))
          .isZero();
      assertThat(finish(demo("--data-dir", data()), 2)).contains("already running");
      List<ProcessHandle> family = descendantsOf(april);

      april.kill();

      awaitGone(family);
    }

    finish(demo("--month", "2026-05", "--data-dir", data(), "--exit"), 0);

    JsonNode may = summary();
    assertThat(may.path("month").asString()).isEqualTo("2026-05");
    assertThat(may.path("payslips").asInt()).isEqualTo(200);
    assertThat(may.path("events").asInt()).isGreaterThan(400);
    assertThat(may.path("financeConsumerNet").asString()).isEqualTo(sumOfColumn(5));
    assertThat(may.path("taxConsumerTax").asString()).isEqualTo(sumOfColumn(2));
    assertThat(stackFile()).doesNotExist();
  }

  @Test
  void theReferenceRosterAgreesToThePenny() throws Exception {
    Path roster = CHECKOUT.resolveSibling("shared/data/roster.csv");
    assumeTrue(Files.exists(roster), "the reference roster is not beside the checkout");

    try (JavaProcess demo =
        demo("--roster", roster.toString(), "--month", "2026-04", "--data-dir", data())) {
      demo.await("the demo to finish", () -> demo.output().contains("Ctrl-C"));
      assertThat(count("SELECT sum(event_count) FROM waybill.outbox WHERE bundle IS NOT NULL"))
          .isGreaterThan(65_000);
      List<ProcessHandle> family = descendantsOf(demo);

      demo.stop();

      assertThat(family).noneMatch(DemoIT::isRunning);
    }

    JsonNode summary = summary();
    assertThat(summary.path("payslips").asInt()).isEqualTo(32_812);
    assertThat(summary.path("gross").asString())
        .isEqualTo("223268954.26")
        .isEqualTo(sumOfColumn(1));
    assertThat(summary.path("taxConsumerTax").asString())
        .isEqualTo("57326409.40")
        .isEqualTo(sumOfColumn(2));
    assertThat(sumOfColumn(3)).isEqualTo("9126839.08");
    assertThat(sumOfColumn(4)).isEqualTo("30523045.89");
    assertThat(summary.path("net").asString()).isEqualTo("156815705.78").isEqualTo(sumOfColumn(5));
    assertThat(summary.path("financeConsumerNet").asString()).isEqualTo("156815705.78");
    assertThat(summary.required("missing").asInt()).isZero();
    assertThat(summary.required("duplicated").asInt()).isZero();
  }

  @Test
  @Tag("slow")
  void aMonthKilledHalfWayIsFinishedAndThenCheckedAfreshEachTime() throws Exception {
    String[] options = {"--employees", "20000", "--data-dir", data(), "--exit"};
    try (JavaProcess killed = demo(options)) {
      killed.await("issuing to begin", () -> killed.output().contains("Issuing"));
      killed.kill();
    }
    finish(demo(options), 0);
    JsonNode first = summary();
    assertThat(first.path("payslips").asInt()).isEqualTo(20_000);
    Files.delete(dir.resolve("out/summary.json"));

    finish(demo(options), 0);

    assertThat(summary()).isEqualTo(first);
    assertThat(finish(demo("--month", "2026-07", "--data-dir", data()), 2))
        .contains("next is 2026-05, not 2026-07");

    try (var postgres = PostgresServer.start(Path.of(data()));
        var database = new Database(postgres.jdbcUrl("waybill"))) {
      database.count(
          "UPDATE tax.payslip SET tax = tax + 0.01 WHERE employee_id = 'G0000001' RETURNING 1");
    }
    assertThat(finish(demo(options), 1)).contains("MISMATCH");
  }

  @Test
  @Tag("slow")
  void servicesThatAreKilledComeBackAndTheMonthStillAgrees() throws IOException {
    try (JavaProcess demo = demo("--employees", "20000", "--exit")) {
      demo.await("issuing to begin", () -> demo.output().contains("Issuing"));

      descendantsOf(demo).stream()
          .filter(child -> List.of(child.info().arguments().orElse(new String[0])).contains("-jar"))
          .forEach(ProcessHandle::destroyForcibly);

      assertThat(finish(demo, 0))
          .contains("Restarting relay", "Restarting payroll", "Restarting consumers");
    }
    assertThat(summary().path("payslips").asInt()).isEqualTo(20_000);
  }

  private JavaProcess demo(String... options) {
    return JavaProcess.jar(CHECKOUT.resolve("local-stack/launcher/target/waybill-launcher.jar"))
        .quickStart()
        .jvm("-Dwaybill.checkout=" + CHECKOUT)
        .args("demo", "--out", dir.resolve("out").toString())
        .args(options)
        .start(dir.resolve("demo.log"));
  }

  private static String finish(JavaProcess process, int exitCode) {
    try (process) {
      assertThat(process.awaitExit(LIMIT)).as(process.output()).isEqualTo(exitCode);
      return process.output();
    }
  }

  private static List<ProcessHandle> descendantsOf(JavaProcess process) {
    List<ProcessHandle> family =
        ProcessHandle.of(process.pid()).orElseThrow().descendants().toList();
    assertThat(family).hasSizeGreaterThan(5);
    return family;
  }

  private static void awaitGone(List<ProcessHandle> family) {
    await().until(() -> family.stream().noneMatch(DemoIT::isRunning));
  }

  /** Unlike {@link ProcessHandle#isAlive}, false for a zombie. */
  private static boolean isRunning(ProcessHandle process) {
    return process.info().command().isPresent();
  }

  private String data() {
    return dir.resolve("data").toString();
  }

  private Path stackFile() {
    return dir.resolve("data/stack.json");
  }

  private JsonNode stack() throws IOException {
    return Json.read(Files.readString(stackFile()));
  }

  private JsonNode summary() throws IOException {
    return Json.read(Files.readString(dir.resolve("out/summary.json")));
  }

  private long count(String sql) throws Exception {
    try (var database = new Database(stack().path("databaseUrl").asString())) {
      return database.count(sql);
    }
  }

  private String sumOfColumn(int column) throws IOException {
    List<String> lines = Files.readAllLines(dir.resolve("out/payslips.csv"));
    assertThat(lines.getFirst()).isEqualTo("employee_id,gross,tax,employee_nic,employer_nic,net");
    return lines.stream()
        .skip(1)
        .map(line -> new BigDecimal(line.split(",", -1)[column]))
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .toPlainString();
  }
}

package dev.waybill.payroll.payrun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.payroll.Payroll;
import dev.waybill.payroll.payrun.domain.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;

/** The second instance stands for a restart with another basic rate for 2026-27. */
class CorrectedRatesTest {
  private static final String APRIL = "2026-04";
  private static Payroll corrected;
  private final Payroll payroll = Payroll.empty();

  @BeforeAll
  static void startWithCorrectedRates(@TempDir Path rates) throws IOException {
    Files.writeString(rates.resolve("2026-27.json"), builtIn("2026-27").replace("0.20", "0.10"));
    Files.writeString(
        rates.resolve("2025-26.json"),
        builtIn("2025-26")
            .replace("0.20", "0.2")
            .replace("37700", "37700.00")
            .replaceFirst("(\"A\": .*)\\s+(\"B\": .*)", "$2 $1"));
    corrected =
        new Payroll(
            "payroll.rates-directory=" + rates, "waybill.inbox.consumers.payroll.enabled=false");
    corrected.bean(PayRunWorker.class).stop();
  }

  @AfterAll
  static void stopIt() {
    corrected.close();
  }

  @Test
  void aRevisionOnTheOldRatesMustBeCalculatedAgain() {
    payroll.importRoster(Payroll.roster(1));
    assertThat(payroll.calculate(APRIL).totals().tax()).isEqualTo("390.20");

    assertThat(corrected.run(APRIL).stale()).isTrue();
    assertThat(corrected.freeze(APRIL).problem(409)).contains("rates", "have changed");

    withOnlyTheCorrectedWorker(() -> corrected.calculate(APRIL));
    corrected.freeze(APRIL).json();
    assertThat(corrected.run(APRIL).totals().tax()).isEqualTo("195.10");
  }

  @Test
  void aRevisionBegunOnOneSetAndFinishedOnAnotherIsFrozenOnNeither() {
    payroll.importRoster(Payroll.roster(1));

    withOnlyTheCorrectedWorker(() -> payroll.calculate(APRIL));

    assertThat(payroll.freeze(APRIL).problem(409)).contains("have changed");
    assertThat(corrected.freeze(APRIL).problem(409)).contains("have changed");
  }

  @Test
  void aFilesLayoutAndOtherYearsMakeNoDifference() {
    payroll.importRoster(Payroll.roster(1));
    payroll.calculate("2025-04");

    corrected.freeze("2025-04").json();

    assertThat(corrected.run("2025-04").state()).isEqualTo(RunState.FROZEN);
  }

  private void withOnlyTheCorrectedWorker(Runnable steps) {
    payroll.bean(PayRunWorker.class).stop();
    corrected.bean(PayRunWorker.class).start();
    try {
      steps.run();
    } finally {
      corrected.bean(PayRunWorker.class).stop();
      payroll.bean(PayRunWorker.class).start();
    }
  }

  private static String builtIn(String year) throws IOException {
    return new ClassPathResource("rates/" + year + ".json").getContentAsString(UTF_8);
  }
}

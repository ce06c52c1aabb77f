package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MonitoringTest {
  private static final Path MONITORING = RelayProgram.MODULE.resolve("monitoring");

  /** Those that the alerts and the dashboard read. */
  static Set<String> metricsInUse() throws IOException {
    return matches(
        "(waybill_\\w+)", MONITORING.resolve("alerts.yml"), MONITORING.resolve("dashboard.json"));
  }

  @Test
  void promtoolAcceptsTheRulesAndEachAlertFiresOnlyWhenItShould() throws Exception {
    promtool("check", "rules", MONITORING.resolve("alerts.yml").toString());
    promtool("test", "rules", MONITORING.resolve("alerts-test.yml").toString());
  }

  @Test
  void everyAlertHasATestAndARunbookEntry() throws IOException {
    Set<String> alerts = matches("alert: (\\w+)", MONITORING.resolve("alerts.yml"));
    assertThat(alerts)
        .isNotEmpty()
        .isEqualTo(
            matches("## (Waybill\\w+)", RelayProgram.MODULE.resolve("../../docs/runbook.md")))
        .isEqualTo(matches("(Waybill\\w+)", MONITORING.resolve("alerts-test.yml")));
  }

  @Test
  void everyPanelOfTheDashboardHasAQuery() {
    JsonNode panels =
        JsonMapper.shared().readTree(MONITORING.resolve("dashboard.json")).required("panels");
    assertThat(panels.valueStream())
        .isNotEmpty()
        .allMatch(panel -> panel.at("/targets/0/expr").asString().contains("waybill_"));
  }

  private static void promtool(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Programs.onPath("promtool").getPath());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static Set<String> matches(String pattern, Path... files) throws IOException {
    Set<String> found = new TreeSet<>();
    for (Path file : files) {
      Pattern.compile(pattern)
          .matcher(Files.readString(file))
          .results()
          .forEach(m -> found.add(m.group(1)));
    }
    return found;
  }
}

package dev.waybill.systemtests.bench;

import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.harness.Checkout;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Waybill's payroll is the demo, which starts servers of its own and checks its own totals. */
final class DemoPayroll {
  private DemoPayroll() {}

  static int employees(Stage stage) {
    return stage.options().events / 20;
  }

  static Map<Figure, Double> run(Stage stage) {
    JavaProcess demo =
        stage.own(
            JavaProcess.jar(Checkout.resolve("local-stack/launcher/target/waybill-launcher.jar"))
                .quickStart()
                .jvm("-Dwaybill.checkout=" + Checkout.resolve(""))
                .args("demo", "--employees", Integer.toString(employees(stage)), "--exit")
                .args("--out", stage.dir().toString())
                .start(stage.dir().resolve("demo.log")));
    if (demo.awaitExit(Duration.ofHours(1)) != 0) {
      throw demo.failure("The demo failed");
    }
    JsonNode summary = JsonMapper.shared().readTree(stage.dir().resolve("summary.json"));
    return Map.of(Figure.SECONDS, summary.required("seconds").asDouble());
  }
}

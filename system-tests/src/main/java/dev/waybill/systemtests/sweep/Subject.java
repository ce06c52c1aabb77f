package dev.waybill.systemtests.sweep;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the sweep asks about: the payslip of the employee in the middle of the demo's roster. */
record Subject(String month, String employee, String event, String correlation) {
  static Subject of(Stack stack) throws IOException, InterruptedException {
    JsonNode summary = stack.summary();
    String employee =
        String.format(Locale.ROOT, "G%07d", (summary.required("payslips").asInt() + 1) / 2);
    JsonNode events =
        JsonMapper.shared()
            .readTree(stack.command(0, "trace", "--key", employee, "--json"))
            .required("events");
    JsonNode issued = events.required(events.size() - 1);
    return new Subject(
        summary.required("month").asString(),
        employee,
        issued.requiredAt("/journey/id").asString(),
        issued.requiredAt("/contents/headers/ce_correlationid").asString());
  }

  String fill(String template) {
    return template
        .replace("{month}", month)
        .replace("{employee}", employee)
        .replace("{event}", event)
        .replace("{correlation}", correlation);
  }

  static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}

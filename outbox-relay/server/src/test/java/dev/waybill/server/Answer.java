package dev.waybill.server;

import dev.waybill.server.cli.Waybill;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a command printed, and its exit code. */
record Answer(int exitCode, String out, String err) {

  static Answer of(List<String> arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Waybill.run(
            arguments.toArray(String[]::new),
            new PrintWriter(out, true),
            new PrintWriter(err, true));
    return new Answer(exitCode, out.toString(), err.toString());
  }

  JsonNode json() {
    return JsonMapper.shared().readTree(out);
  }

  /** The elements of a list in the report, each as the given fields with spaces between. */
  List<String> list(String name, String... fields) {
    return json()
        .required(name)
        .valueStream()
        .map(item ->
            Stream.of(fields)
                .map(field -> item.at("/" + field).asString())
                .collect(Collectors.joining(" ")))
        .toList();
  }

  List<String> findings() {
    return list("findings", "outcome", "place", "id");
  }
}

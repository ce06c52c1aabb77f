package dev.waybill.launcher;

import dev.waybill.servers.JavaProcess;
import java.sql.SQLException;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the {@code verify} command says of the events of one month's pay run. */
record Verification(long events, long missing, long duplicated, boolean sound) {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(30);
  private static final int FINDINGS = 1;

  static Verification of(YearMonth month, Database database, DataDir dir) throws SQLException {
    try (JavaProcess verify =
        Program.RELAY
            .jvm()
            .args("verify", "--json", "--data-dir", dir.path().toString())
            .args("--correlation-id", correlationId(month, database))
            .start(dir.path().resolve("verify.log"))) {
      int exitCode = verify.awaitExit(TIME_LIMIT);
      String output = verify.output();
      if (exitCode > FINDINGS || !output.contains("{")) {
        throw verify.failure("verify could not check the events");
      }
      // The JVM may have said something first, such as which JAVA_TOOL_OPTIONS it picked up.
      JsonNode report = Json.read(output.substring(output.indexOf('{')));
      return new Verification(
          report.required("events").asLong(),
          report.required("missing").asLong(),
          report.required("duplicated").asLong(),
          exitCode == 0);
    }
  }

  private static String correlationId(YearMonth month, Database database) throws SQLException {
    List<String> ids =
        database.list(
            """
            SELECT headers ->> 'ce_correlationid' FROM waybill.outbox
            WHERE type = 'PayrollClosed' AND aggregateid = ?
            """,
            row -> row.getString(1),
            month.toString());
    if (ids.isEmpty()) {
      throw new IllegalStateException(
          "The outbox no longer holds the events of " + month + ", so they cannot be verified.");
    }
    return ids.get(0);
  }
}

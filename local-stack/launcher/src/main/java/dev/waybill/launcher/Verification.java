package dev.waybill.launcher;

import dev.waybill.servers.JavaProcess;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What the {@code verify} command says of the events of one month. */
record Verification(long events, long missing, long duplicated, boolean sound) {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(30);
  private static final int FINDINGS = 1;

  static Verification of(YearMonth month, Database database, DataDir dir) throws SQLException {
    try (JavaProcess verify =
        Program.RELAY
            .jvm()
            .args("verify", "--json", "--data-dir", dir.path().toString())
            .args(range(month, database))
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

  /** From the close of the month before to the close of this one, so the inputs are included. */
  private static String[] range(YearMonth month, Database database) throws SQLException {
    Instant until =
        justAfterClose(month, database)
            .orElseThrow(() ->
                new IllegalStateException(
                    "The outbox no longer holds the events of "
                        + month
                        + ", so they cannot be verified."));
    Instant since = justAfterClose(month.minusMonths(1), database).orElse(Instant.EPOCH);
    return new String[] {"--since", since.toString(), "--until", until.toString()};
  }

  private static Optional<Instant> justAfterClose(YearMonth month, Database database)
      throws SQLException {
    return database
        .list(
            """
            SELECT created_at + interval '1 millisecond' FROM waybill.outbox
            WHERE type = 'PayrollClosed' AND aggregateid = ?
            """,
            row -> row.getTimestamp(1).toInstant(),
            month.toString())
        .stream()
        .findFirst();
  }
}

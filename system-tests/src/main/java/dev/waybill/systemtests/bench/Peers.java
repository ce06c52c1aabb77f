package dev.waybill.systemtests.bench;

import dev.waybill.systemtests.bench.Carrier.Goal;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.RelayProcess;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/** The tuning that Kafka Connect and the poller have in common. */
final class Peers {
  /** A large heap, and the relay's own settings for the compiler. */
  static final List<String> JVM =
      Stream.concat(
              Stream.of("-Xms2g", "-Xmx2g", "-XX:+UseParallelGC", "-XX:+AlwaysPreTouch"),
              Failable.get(() -> Files.readAllLines(RelayProcess.JVM_OPTIONS)).stream()
                  .filter(option -> option.matches("-XX:\\w*(Inline|Loop).*")))
          .toList();

  private Peers() {}

  /** The five usual columns and no more, with one index at most. */
  static PlainRows createTable(Stage stage, String idType, String moreColumns) {
    stage
        .database()
        .execute(
            """
            CREATE TABLE outbox (
              id %s, aggregatetype text NOT NULL, aggregateid text NOT NULL, type text NOT NULL,
              payload text%s)
            """
                .formatted(idType, moreColumns));
    return new PlainRows("outbox");
  }

  /** Headers are stored as ready text, which spares a peer the work of formatting them. */
  static PlainRows createTableWithHeaders(Stage stage, String moreColumns) {
    stage.database().execute("CREATE SEQUENCE event_number");
    return createTable(
        stage,
        "uuid NOT NULL",
        """
        , ce_time text DEFAULT to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')
        , ce_sequence text DEFAULT '1777000000000.' || lpad(nextval('event_number')::text, 15, '0') || '.000'
        """
            + moreColumns);
  }

  static Map<String, String> producer(Stage stage, Goal goal, String compression) {
    Map<String, String> settings = new HashMap<>();
    settings.put("batch.size", "262144");
    settings.put("retry.backoff.ms", "1");
    settings.put("linger.ms", goal == Goal.THROUGHPUT ? "5" : "0");
    settings.put("compression.type", compression);
    settings.putAll(stage.options().peerProducer);
    return settings;
  }
}

package dev.waybill.server.doctor;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Report;
import dev.waybill.server.access.Systems;
import dev.waybill.server.access.Verdict;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;

/** Whether a database and a cluster are fit for the relay. Taking it changes neither. */
public record Checkup(Verdict verdict, List<Check> checks) implements Report {

  public static Checkup of(Systems systems) {
    List<Check> checks = new ArrayList<>();
    try (Connection connection = systems.database()) {
      new ServerChecks(connection, checks).run();
      new RoleChecks(systems, connection, checks).run();
    } catch (SQLException | OperationException e) {
      checks.add(unchecked("PostgreSQL", e, "Check --database-url and pg_hba.conf."));
    }
    try {
      new ClusterChecks(systems.cluster(), systems.topics(), checks).run();
    } catch (KafkaException | OperationException e) {
      checks.add(
          unchecked(
              "Kafka",
              e,
              "Check --kafka and waybill.relay.kafka-properties. The broker's settings need"
                  + " DescribeConfigs on the cluster."));
    }
    Set<Check.Level> levels = checks.stream().map(Check::level).collect(Collectors.toSet());
    return new Checkup(
        Verdict.of(levels.contains(Check.Level.FINDING), levels.contains(Check.Level.UNCHECKED)),
        checks);
  }

  private static Check unchecked(String name, Exception cause, String fix) {
    return new Check(name, Check.Level.UNCHECKED, OperationException.describe(cause), fix);
  }
}

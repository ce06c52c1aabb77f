package dev.waybill.systemtests.bench;

import dev.waybill.servers.JavaProcess;
import dev.waybill.systemtests.harness.PlainRows;
import dev.waybill.systemtests.harness.RelayProcess;
import dev.waybill.systemtests.harness.Rig;
import java.util.ArrayList;
import java.util.List;

/** The relay as shipped. */
final class WaybillRelay implements Carrier {
  private static final String STREAMING =
      "SELECT FROM pg_stat_replication WHERE state = 'streaming'";

  /** Runs it once, so that a backlog is read from the WAL and not by a first start's table scan. */
  @Override
  public PlainRows install(Stage stage) {
    stage.database().migrate();
    RelayProcess relay = launch(stage, Rig.QUICK_START).awaitUp();
    relay.process().await("a slot", () -> stage.database().finds(STREAMING));
    relay.process().stop();
    return PlainRows.OUTBOX;
  }

  @Override
  public JavaProcess start(Stage stage, Goal goal) {
    return launch(stage, stage.options().relayJvm).process();
  }

  private static RelayProcess launch(Stage stage, List<String> extra) {
    List<String> jvm = new ArrayList<>(extra);
    jvm.add("-Dwaybill.topics.prefix=" + stage.topicPrefix());
    return new RelayProcess(
        stage.database().url(), stage.kafka(), jvm, stage.dir().resolve("relay.log"));
  }
}

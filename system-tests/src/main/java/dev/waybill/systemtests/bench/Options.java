package dev.waybill.systemtests.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** What the trials take from the command line. */
final class Options {
  static final int USUAL_EVENTS = 2_000_000;

  @Option(
      names = "--events",
      paramLabel = "N",
      description =
          "Events to drain (default: ${DEFAULT-VALUE}). The other trials scale with it: payroll has"
              + " N/20 employees, latency lasts N/100,000 seconds, and the shapes grow in"
              + " proportion.")
  int events = USUAL_EVENTS;

  @Option(
      names = "--relay-jvm",
      paramLabel = "OPTION",
      description = "A JVM option for Waybill's relay, such as a profiler's. Repeatable.")
  List<String> relayJvm = new ArrayList<>();

  @Option(
      names = "--peer-producer",
      paramLabel = "NAME=VALUE",
      description = "A Kafka producer setting for Connect and the poller. Repeatable.")
  Map<String, String> peerProducer = new HashMap<>();
}

package dev.waybill.servers;

import kafka.Kafka;
import kafka.tools.StorageTool;

/** The broker's JVM. Formatting the storage here saves starting a second one. */
final class KafkaMain {
  private KafkaMain() {}

  public static void main(String[] args) {
    String config = args[0];
    String[] format = {
      "format", "--ignore-formatted", "--config", config, "--cluster-id=" + args[1]
    };
    int exitCode = StorageTool.execute(format, System.out);
    if (exitCode != 0) {
      System.exit(exitCode);
    }
    Kafka.main(new String[] {config});
  }
}

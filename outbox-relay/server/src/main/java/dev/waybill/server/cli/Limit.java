package dev.waybill.server.cli;

import picocli.CommandLine.Option;

/** The option that bounds a list. */
final class Limit {
  private int most = 100;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most to list of each kind. Default: 100.")
  void set(int limit) {
    if (limit < 0) {
      throw new IllegalArgumentException("--limit cannot be negative");
    }
    most = limit;
  }

  int most() {
    return most;
  }
}

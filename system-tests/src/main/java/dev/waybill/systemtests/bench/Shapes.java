package dev.waybill.systemtests.bench;

import dev.waybill.systemtests.bench.ShapeTrial.Rates;
import dev.waybill.systemtests.harness.ProxiedListener;
import dev.waybill.systemtests.harness.TcpProxy;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Times Waybill alone under loads that it was not tuned for, and prints a line for each. */
final class Shapes {
  private static final Duration ROUND_TRIP = Duration.ofMillis(5);

  private Shapes() {}

  static void measure(List<Shape> shapes, Options options) throws Exception {
    try (var kafka = new ProxiedListener(ROUND_TRIP);
        var servers = new Servers(kafka.brokerProperties());
        var postgres = new TcpProxy(servers.postgres.port(), ROUND_TRIP)) {
      var near = new Stage.Route(kafka.direct(), servers.postgres.port());
      var far = new Stage.Route(kafka.proxied(), postgres.port());
      // Or the first shape would pay for compiling the broker and the starters.
      try (var stage = new Stage(servers, options, "warm_up", near)) {
        new ShapeTrial(stage, Shape.BASELINE).run(false);
      }
      System.out.printf(
          "%-13s %9s %9s %9s %9s%n", "Shape", "Events", "Write/s", "Drain/s", "Apply/s");
      for (Shape shape : shapes) {
        String name = shape.label().replace('-', '_');
        try (var stage = new Stage(servers, options, name, shape == Shape.DISTANT ? far : near)) {
          print(shape, new ShapeTrial(stage, shape).run(true));
        }
      }
    }
  }

  private static void print(Shape shape, Rates rates) {
    System.out.printf(
        Locale.ROOT,
        "%-13s %,9d %,9.0f %,9.0f %,9.0f  %s%n",
        shape.label(),
        rates.events(),
        rates.write(),
        rates.drain(),
        rates.apply(),
        String.join("; ", rates.notes()));
  }
}

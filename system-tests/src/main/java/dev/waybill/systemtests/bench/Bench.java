package dev.waybill.systemtests.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/** The command {@code ./waybill bench}. */
@Command(
    name = "waybill bench",
    sortOptions = false,
    description =
        "Runs Waybill and its peers in turn on the same servers and data, checks that each"
            + " delivered everything, and prints medians and ratios. A ratio above 1 is a win for"
            + " Waybill.")
public final class Bench implements Callable<Integer> {
  private static final int FEWEST_EVENTS = 20_000;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the ratios as a JSON object.")
  @Nullable Path out;

  @Option(
      names = "--keys",
      split = ",",
      paramLabel = "KEY",
      description =
          "Any of bulkVsConnect, bulkVsPoller, plainVsConnect, latencyVsConnect,"
              + " tailLatencyVsConnect, writeVsBatch, inboxVsPerRecord, singleHandlerVsPerRecord"
              + " and payrollVsPlain (default: all of these), and writeCeilingVsBatch,"
              + " oneEventVsInsert and oneEventVsBareTable.")
  List<Comparison> keys = new ArrayList<>();

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Runs of each trial (default: ${DEFAULT-VALUE}).")
  int repeats = 3;

  @Option(names = "--no-peers", description = "Measure Waybill alone.")
  boolean noPeers;

  @Option(
      names = "--shapes",
      arity = "0..1",
      split = ",",
      paramLabel = "NAME",
      description =
          "In place of the peers, time Waybill once under any of these loads (default: all):"
              + " baseline, small, large, hot-key, one-event, writers, jpa, slow-handler, distant"
              + " and types.")
  @Nullable List<String> shapes;

  @Spec @Nullable CommandSpec spec;

  @Mixin Options options = new Options();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    var command =
        new CommandLine(new Bench()).registerConverter(Comparison.class, Comparison::named);
    try {
      System.exit(command.execute(args));
    } catch (AssertionError wrongDelivery) {
      System.err.println("A contender failed its check. " + wrongDelivery.getMessage());
      System.exit(1);
    }
  }

  @Override
  public Integer call() throws Exception {
    String mistake = mistake();
    if (mistake != null) {
      System.err.println(mistake);
      return CommandLine.ExitCode.USAGE;
    }
    System.err.println("Logs are in " + Servers.DIR);
    if (shapes != null) {
      Shapes.measure(Shape.named(shapes), options);
      return CommandLine.ExitCode.OK;
    }
    List<Comparison> comparisons = keys.isEmpty() ? Comparison.STANDARD : keys;
    Results results = measure(comparisons);
    System.out.print(results.table(comparisons));
    if (out != null) {
      var json = JsonMapper.shared().writerWithDefaultPrettyPrinter();
      Files.writeString(out, json.writeValueAsString(results.ratios(comparisons)) + "\n");
    }
    return CommandLine.ExitCode.OK;
  }

  private @Nullable String mistake() {
    if (shapes != null && !Shape.labels().containsAll(shapes)) {
      return "--shapes takes any of " + Shape.labels() + ", but is " + shapes;
    }
    ParseResult given = requireNonNull(spec).commandLine().getParseResult();
    for (String option : List.of("--out", "--keys", "--repeats", "--peer-producer")) {
      if (shapes != null && given.hasMatchedOption(option)) {
        return option + " is for the trials beside the peers, and does not go with --shapes";
      }
    }
    if (repeats < 1) {
      return "--repeats must be at least 1, but is " + repeats;
    }
    if (options.events < FEWEST_EVENTS) {
      return "--events must be at least " + FEWEST_EVENTS + ", but is " + options.events;
    }
    if (out != null && noPeers) {
      return "--out writes ratios, and with --no-peers there are none";
    }
    if (out != null
        && (Files.isDirectory(out) || !Files.isWritable(out.toAbsolutePath().getParent()))) {
      return "--out must name a file in a writable directory, but is " + out;
    }
    return null;
  }

  private Results measure(List<Comparison> comparisons) throws Exception {
    List<Trial> trials = new ArrayList<>();
    comparisons.stream()
        .flatMap(it -> noPeers ? Stream.of(it.waybill()) : Stream.of(it.waybill(), it.peer()))
        .distinct()
        .forEach(trials::add);
    var results = new Results();
    try (var servers = new Servers()) {
      WarmUp.servers(servers, options, trials);
      for (int repeat = 1; repeat <= repeats; repeat++) {
        for (Trial trial : trials) {
          try (var stage = new Stage(servers, options, trial.label() + "_" + repeat)) {
            Map<Figure, Double> figures = new TreeMap<>(trial.run(stage));
            figures.forEach((figure, value) ->
                System.err.printf("%-26s %s%n", stage.name(), figure.show(value)));
            results.add(trial, figures);
          }
        }
        // So that no contender always meets a colder broker than its rival.
        Collections.reverse(trials);
      }
    }
    return results;
  }
}

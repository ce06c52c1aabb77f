package dev.waybill.systemtests.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The figures of every run, and the ratios of their medians. */
final class Results {
  private static final String LINE = "%-26s %20s %20s %8s %8s%n";

  private final Map<Trial, List<Map<Figure, Double>>> runs = new EnumMap<>(Trial.class);

  void add(Trial trial, Map<Figure, Double> figures) {
    runs.computeIfAbsent(trial, _ -> new ArrayList<>()).add(figures);
  }

  Map<String, Double> ratios(List<Comparison> comparisons) {
    Map<String, Double> ratios = new LinkedHashMap<>();
    comparisons.forEach(comparison -> ratios.put(comparison.key(), ratio(comparison)));
    return ratios;
  }

  String table(List<Comparison> comparisons) {
    var table = new StringBuilder(LINE.formatted("Median", "Waybill", "Peer", "Ratio", "Target"));
    for (Comparison comparison : comparisons) {
      Figure figure = comparison.figure();
      Figure peerFigure = comparison.peerFigure();
      boolean raced = runs.containsKey(comparison.peer());
      table.append(
          LINE.formatted(
              comparison.key(),
              figure.show(median(comparison.waybill(), figure)),
              raced ? peerFigure.show(median(comparison.peer(), peerFigure)) : "-",
              raced ? times(ratio(comparison)) : "-",
              times(comparison.target())));
    }
    return table.toString();
  }

  private double ratio(Comparison comparison) {
    Figure figure = comparison.figure();
    return figure.ratio(
        median(comparison.waybill(), figure), median(comparison.peer(), comparison.peerFigure()));
  }

  private double median(Trial trial, Figure figure) {
    double[] sorted =
        requireNonNull(runs.get(trial)).stream()
            .mapToDouble(run -> requireNonNull(run.get(figure)))
            .sorted()
            .toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }
}

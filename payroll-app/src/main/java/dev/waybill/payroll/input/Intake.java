package dev.waybill.payroll.input;

import dev.waybill.payroll.input.Evidence.Outcome;
import dev.waybill.payroll.workforce.Projection;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.Versioned;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Keeps the highest version of each input, whatever the order of arrival. */
@Service
class Intake {
  record Arrival<T>(Evidence.Source source, T input) {}

  private record Key(InputKind kind, String employeeId, String inputId) {
    static Key of(Versioned<?> input) {
      return new Key(input.kind(), input.employeeId(), input.inputId());
    }
  }

  private final InputClock clock;
  private final EvidenceTable evidenceTable;

  Intake(InputClock clock, EvidenceTable evidenceTable) {
    this.clock = clock;
    this.evidenceTable = evidenceTable;
  }

  /**
   * Joins the caller's transaction. Returns the evidence: the given rejections, then one per
   * arrival.
   */
  <T extends Versioned<T>> List<Evidence> receive(
      Projection<T> projection, List<Arrival<T>> arrivals, List<Evidence> rejections) {
    long tick = clock.hold();
    Map<String, Map<Key, T>> byEmployee = new HashMap<>();
    Function<T, Map<Key, T>> knownBeside =
        input -> byEmployee.computeIfAbsent(input.employeeId(), _ -> new HashMap<>());
    projection
        .relatedTo(arrivals.stream().map(Arrival::input).toList())
        .forEach(input -> knownBeside.apply(input).put(Key.of(input), input));

    List<Evidence> evidence = new ArrayList<>(rejections);
    Map<Key, T> applied = new LinkedHashMap<>();
    List<T> replaced = new ArrayList<>();
    for (Arrival<T> arrival : arrivals) {
      T input = arrival.input();
      Map<Key, T> known = knownBeside.apply(input);
      Evidence verdict = judge(arrival, known.get(Key.of(input)), known.values());
      evidence.add(verdict);
      if (verdict.outcome() == Outcome.APPLIED) {
        List<T> changed = new ArrayList<>(input.carriedInto(known.values()));
        changed.add(input);
        for (T each : changed) {
          T earlier = known.put(Key.of(each), each);
          if (applied.put(Key.of(each), each) == null && earlier != null) {
            replaced.add(earlier);
          }
        }
      }
    }
    projection.store(applied.values(), replaced);
    evidenceTable.add(tick, evidence);
    return evidence;
  }

  private static <T extends Versioned<T>> Evidence judge(
      Arrival<T> arrival, @Nullable T current, Collection<T> known) {
    T input = arrival.input();
    if (current == null || input.version() > current.version()) {
      return Evidence.of(
          arrival.source(), input, Outcome.APPLIED, input.summary(), input.affectsPayFrom(known));
    }
    if (input.version() == current.version() && !input.equals(current)) {
      return Evidence.of(
          arrival.source(),
          input,
          Outcome.REJECTED,
          "differs from what is held under the same version; send it with a higher one",
          null);
    }
    return Evidence.of(
        arrival.source(),
        input,
        input.equals(current) ? Outcome.DUPLICATE : Outcome.STALE,
        input.summary(),
        null);
  }
}

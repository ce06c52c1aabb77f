package dev.waybill.outbox;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The events of aggregates whose rows are written or locked, until the end of the flush. */
final class WrittenAggregates {
  private final List<Written> waiting = new ArrayList<>();

  void add(List<Raised> events, BooleanSupplier rowExists) {
    waiting.add(new Written(events, rowExists));
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  void dropThoseWithoutRow() {
    waiting.removeIf(written -> !written.rowExists().getAsBoolean());
  }

  /** In the order in which they were raised. */
  List<Raised> takeAll() {
    List<Raised> all = new ArrayList<>();
    waiting.forEach(written -> all.addAll(written.events()));
    waiting.clear();
    all.sort(Raised.IN_ORDER);
    return all;
  }

  private record Written(List<Raised> events, BooleanSupplier rowExists) {}
}

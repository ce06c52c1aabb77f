package dev.waybill.systemtests.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A kind of load. Each differs from the baseline in one respect, and they run in this order. */
enum Shape {
  BASELINE(300_000),
  SMALL(300_000),
  /** More bytes in all than the relay has heap. */
  LARGE(3_000),
  HOT_KEY(300_000),
  ONE_EVENT(15_000),
  WRITERS(40_000),
  JPA(30_000),
  /** Lasts longer than the consumer's session in its group. */
  SLOW_HANDLER(2_000),
  DISTANT(200_000),
  /** Last, because the broker is left with its 1,200 partitions. */
  TYPES(200_000);

  private final int usualEvents;

  Shape(int usualEvents) {
    this.usualEvents = usualEvents;
  }

  static List<String> labels() {
    return Stream.of(values()).map(Shape::label).toList();
  }

  /** All of them, if none is named. */
  static List<Shape> named(List<String> labels) {
    return Stream.of(values())
        .filter(it -> labels.isEmpty() || labels.contains(it.label()))
        .toList();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  int events(Options options) {
    return (int) ((long) usualEvents * options.events / Options.USUAL_EVENTS);
  }

  int payloadBytes() {
    return switch (this) {
      case SMALL -> 100;
      case LARGE -> 100_000;
      default -> 350;
    };
  }

  /** A multiple of the writers, so that each key has one writer and needs no lock. */
  int keys() {
    return this == HOT_KEY ? 1 : 9_600;
  }

  int types() {
    return this == TYPES ? 200 : 1;
  }

  int writers() {
    return this == WRITERS ? 32 : 1;
  }

  int perTransaction() {
    return switch (this) {
      case ONE_EVENT, WRITERS -> 1;
      case LARGE, JPA -> 100;
      default -> Payslips.PER_TRANSACTION;
    };
  }

  boolean timesLatency() {
    return this == BASELINE || this == DISTANT || this == TYPES;
  }
}

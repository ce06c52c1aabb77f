package dev.waybill.systemtests.bench;

import dev.waybill.events.EventIds;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.store.OutboxEvent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the events, and gives the peers the same serializer and ids as Waybill has. */
final class Payslips {
  static final int PER_TRANSACTION = 1_000;
  static final EventSerializer JSON = new JsonEventSerializer();

  private Payslips() {}

  static Iterable<List<Payslip>> inChunks(int count, int chunkSize) {
    return () ->
        Stream.iterate(0, first -> first < count, first -> first + chunkSize)
            .map(first -> IntStream.range(first, Math.min(count, first + chunkSize)))
            .map(numbers -> numbers.mapToObj(Payslip::of).toList())
            .iterator();
  }

  static List<OutboxEvent> serialize(List<Payslip> payslips) {
    return payslips.stream().map(Payslips::serialize).toList();
  }

  static OutboxEvent serialize(Payslip payslip) {
    return new OutboxEvent(
        EventIds.rising().next(),
        Payslip.AGGREGATE,
        payslip.employeeId(),
        Payslip.TYPE,
        JSON.serialize(payslip),
        true,
        Map.of());
  }
}

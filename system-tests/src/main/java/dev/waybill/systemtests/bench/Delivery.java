package dev.waybill.systemtests.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.systemtests.harness.DeliveryChecker;
import dev.waybill.systemtests.harness.DeliveryChecker.Committed;
import dev.waybill.systemtests.harness.DeliveryChecker.Written;
import dev.waybill.systemtests.harness.TopicReader;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Proves that a contender delivered every payslip once, in key order, intact and with headers. */
final class Delivery {
  private static final Pattern NUMBER = Pattern.compile("\\{\"number\":(\\d{1,9}),");

  private Delivery() {}

  /** Reads the trial's topic. Returns the times, in milliseconds, of the broker's appends. */
  static LongSummaryStatistics verify(Stage stage, int events) {
    return verify(stage, List.of(stage.topic()), events, Delivery::written, committed(events))
        .summaryStatistics();
  }

  /** For any events whose JSON opens with their number. */
  static LongStream verify(
      Stage stage,
      List<String> topics,
      int events,
      IntFunction<Written> written,
      Map<String, Committed> committed) {
    LongStream.Builder appends = LongStream.builder();
    var checker =
        new DeliveryChecker(record -> numberOf(record).stream().mapToObj(written).findFirst());
    try (var reader =
        new TopicReader(
            stage.kafka(),
            topics,
            record -> {
              appends.accept(record.timestamp());
              checker.accept(record);
            })) {
      reader.readUntil(events + " events in " + stage.name(), () -> checker.received() >= events);
      reader.readToEnd();
    }
    checker.findings(committed).requireNone(stage.name());
    return appends.build();
  }

  static OptionalInt numberOf(ConsumerRecord<String, byte[]> record) {
    byte[] value = record.value() == null ? new byte[0] : record.value();
    Matcher number = NUMBER.matcher(new String(value, 0, Math.min(value.length, 24), US_ASCII));
    return number.lookingAt()
        ? OptionalInt.of(Integer.parseInt(number.group(1)))
        : OptionalInt.empty();
  }

  private static Written written(int number) {
    return new Written(
        Payslip.TYPE,
        Payslip.employeeOf(number),
        number / Payslip.EMPLOYEES + 1L,
        0,
        ByteBuffer.wrap(Payslips.JSON.serialize(Payslip.of(number))));
  }

  private static Map<String, Committed> committed(int events) {
    Map<String, Committed> committed = new HashMap<>();
    for (int last = Math.max(0, events - Payslip.EMPLOYEES); last < events; last++) {
      committed.put(Payslip.employeeOf(last), new Committed(last / Payslip.EMPLOYEES + 1L, 0));
    }
    return committed;
  }
}

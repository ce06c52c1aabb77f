package dev.waybill.systemtests.bench;

import dev.waybill.systemtests.harness.DeliveryChecker.Committed;
import dev.waybill.systemtests.harness.DeliveryChecker.Written;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.apache.commons.lang3.RandomStringUtils;
import org.springframework.beans.BeanUtils;

/** A shape's events. All about one follows from its number, so nothing is kept to check it by. */
record Samples(Shape shape) {
  /** Texts are cut from it, which is quick, and so far apart that they do not compress. */
  private static final String LETTERS =
      RandomStringUtils.random(8 << 20, '0', 'z' + 1, true, true, null, new Random(1));

  private static final int OTHER_BYTES = "{'number':123456,'key':'K1234','text':''}".length();

  Sample of(int number) {
    Sample sample = BeanUtils.instantiateClass(SampleTypes.eventClass(typeOf(number)));
    sample.number = number;
    sample.key = keyOf(number);
    sample.text = textOf(number);
    return sample;
  }

  boolean isIntact(Sample sample) {
    return sample.getClass() == SampleTypes.eventClass(typeOf(sample.number))
        && sample.key.equals(keyOf(sample.number))
        && sample.text.equals(textOf(sample.number));
  }

  Written written(int number) {
    var payload = ByteBuffer.wrap(Payslips.JSON.serialize(of(number)));
    return new Written(SampleTypes.name(typeOf(number)), keyOf(number), rank(number), 0, payload);
  }

  Map<String, Committed> committed(int events) {
    Map<String, Committed> committed = new HashMap<>();
    for (int last = Math.max(0, events - shape.keys()); last < events; last++) {
      committed.put(keyOf(last), new Committed(rank(last), 0));
    }
    return committed;
  }

  /** Its place among the events of its key, from 1. */
  int rank(int number) {
    return number / shape.keys() + 1;
  }

  int keyIndex(int number) {
    return number % shape.keys();
  }

  private String keyOf(int number) {
    return "K" + keyIndex(number);
  }

  private int typeOf(int number) {
    return keyIndex(number) % shape.types();
  }

  private String textOf(int number) {
    int length = shape.payloadBytes() - OTHER_BYTES;
    int start = new SplittableRandom(number).nextInt(LETTERS.length() - length);
    return LETTERS.substring(start, start + length);
  }
}

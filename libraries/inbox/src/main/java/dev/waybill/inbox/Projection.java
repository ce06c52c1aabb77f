package dev.waybill.inbox;

import dev.waybill.events.Envelope;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;

/**
 * Tells the {@link StaleEventGuard} which events compete with each other and which is the newer. Of
 * two with the same sequence or time, the one with the greater event id is the newer.
 *
 * @param <T> the event class, or what several have in common
 */
public final class Projection<T> {
  private static final DateTimeFormatter SORTABLE_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final String name;
  private final Function<Envelope<? extends T>, String> subject;
  private final Function<Envelope<? extends T>, String> version;

  private Projection(
      String name,
      Function<Envelope<? extends T>, String> subject,
      Function<Envelope<? extends T>, String> version) {
    this.name = name;
    this.subject = subject;
    this.version = version;
  }

  /** Orders each key's events by {@code ce_sequence}, across all their types. */
  public static <T> Projection<T> bySequence(String name) {
    return new Projection<>(name, Projection::keyOf, Projection::sequenceOf);
  }

  /** Orders each key's events by the envelope's time. */
  public static <T> Projection<T> byTime(String name) {
    return new Projection<>(name, Projection::keyOf, envelope -> sortable(envelope.time()));
  }

  /** Orders each key's events by a time that the producer put in them. */
  public static <T> Projection<T> byTime(String name, Function<? super T, Instant> time) {
    return new Projection<>(
        name, Projection::keyOf, envelope -> sortable(time.apply(envelope.event())));
  }

  /** Makes events compete per subject, such as an employee's day, instead of per Kafka key. */
  public Projection<T> per(Function<? super T, String> subject) {
    return new Projection<>(name, envelope -> subject.apply(envelope.event()), version);
  }

  String name() {
    return name;
  }

  String subjectOf(Envelope<? extends T> envelope) {
    return subject.apply(envelope);
  }

  /** Text that sorts from older to newer. */
  String versionOf(Envelope<? extends T> envelope) {
    return version.apply(envelope);
  }

  private static String keyOf(Envelope<?> envelope) {
    if (envelope.key().isEmpty()) {
      throw new NotRetryableException("The event has no key: name its subject with Projection.per");
    }
    return envelope.key();
  }

  private static String sequenceOf(Envelope<?> envelope) {
    String sequence = envelope.sequence();
    if (sequence == null || sequence.isEmpty()) {
      throw new NotRetryableException(
          "The event has no ce_sequence header: use Projection.byTime for this producer");
    }
    return sequence;
  }

  private static String sortable(Instant time) {
    String text = SORTABLE_TIME.format(time);
    if (!Character.isDigit(text.charAt(0))) {
      throw new NotRetryableException("The event's time is outside the years 0000 to 9999");
    }
    return text;
  }
}

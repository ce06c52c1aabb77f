package dev.waybill.events;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ext.javatime.deser.InstantDeserializer;

/**
 * Reads the form in which instants are written without a formatter, which takes as long as a dozen
 * other fields. Anything else is left to Jackson, as is a field with a format.
 */
final class PlainInstants extends InstantDeserializer<Instant> {
  private static final String SHAPE = "0000-00-00T00:00:00.000000000";
  private static final int END_OF_SECONDS = SHAPE.indexOf('.');

  PlainInstants() {
    super(INSTANT, DateTimeFormatter.ISO_INSTANT);
  }

  @Override
  protected @Nullable Instant _fromString(
      JsonParser parser, DeserializationContext context, String text) {
    Instant plain = isPlain(text) ? parse(text) : null;
    return plain != null ? plain : super._fromString(parser, context, text);
  }

  private static boolean isPlain(String text) {
    int zone = text.length() - 1;
    if (zone < END_OF_SECONDS || zone > SHAPE.length() || text.charAt(zone) != 'Z') {
      return false;
    }
    for (int i = 0; i < zone; i++) {
      char found = text.charAt(i);
      if (SHAPE.charAt(i) == '0' ? found < '0' || found > '9' : found != SHAPE.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Instant parse(String text) {
    try {
      return LocalDateTime.of(
              number(text, 0, 4),
              number(text, 5, 7),
              number(text, 8, 10),
              number(text, 11, 13),
              number(text, 14, 16),
              number(text, 17, 19),
              number(text, 20, 29))
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException outOfRange) {
      return null;
    }
  }

  /** Digits that the fraction lacks are zeros. */
  private static int number(String text, int from, int to) {
    int number = 0;
    for (int i = from; i < to; i++) {
      number = 10 * number + (i < text.length() - 1 ? text.charAt(i) - '0' : 0);
    }
    return number;
  }
}

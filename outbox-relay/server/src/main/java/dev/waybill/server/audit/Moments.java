package dev.waybill.server.audit;

import dev.waybill.server.access.OperationException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;

/** Reads the ways in which an operator writes a point in time. */
public final class Moments {
  private static final Pattern AGE = Pattern.compile("\\d{1,6}[smhd]");

  private Moments() {}

  /** Null for no text. A time without an offset is in UTC. */
  public static @Nullable Instant parse(@Nullable String text) {
    if (text == null || text.isBlank()) {
      return null;
    }
    if (AGE.matcher(text).matches()) {
      return Instant.now().minus(DurationStyle.SIMPLE.parse(text));
    }
    try {
      if (!text.contains("T")) {
        return LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
      }
      return text.matches(".*T.*[Z+-].*")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
    } catch (DateTimeParseException _) {
      throw new OperationException(
          "'%s' is not a time. Write 2026-04-30T09:00:00Z, 2026-04-30, or an age such as 15m or 7d."
              .formatted(text));
    }
  }
}

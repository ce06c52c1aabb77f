package dev.waybill.server.console;

import dev.waybill.server.audit.Moments;
import dev.waybill.server.audit.Selection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The fields that choose events. A browser sends an empty one as empty text. */
public record SelectionForm(
    @Nullable String since,
    @Nullable String until,
    @Nullable String correlationId,
    @Nullable String type,
    @Nullable String key,
    @Nullable UUID id) {

  Selection selection() {
    return new Selection(
        Moments.parse(since),
        Moments.parse(until),
        given(correlationId),
        given(type),
        given(key),
        id);
  }

  static @Nullable String given(@Nullable String field) {
    return field == null || field.isEmpty() ? null : field;
  }
}

package dev.waybill.server.view;

import dev.waybill.server.access.Report;
import dev.waybill.server.access.Unreached;
import dev.waybill.server.audit.Outcome;
import dev.waybill.server.doctor.Check;
import dev.waybill.server.view.Page.Cell;
import dev.waybill.server.view.Page.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Page} table by table. A table without rows is left out. */
final class Layout {
  private final List<Table> tables = new ArrayList<>();

  Layout table(String title, String... columns) {
    tables.add(new Table(title, List.of(columns), new ArrayList<>()));
    return this;
  }

  Layout row(@Nullable Object... values) {
    tables.getLast().rows().add(Arrays.stream(values).map(Layout::cell).toList());
    return this;
  }

  Layout unchecked(List<Unreached> unreached) {
    table("Unchecked", "Name", "Reason");
    unreached.forEach(one -> row(one.name(), one.reason()));
    return this;
  }

  Page page(Report report, String summary) {
    return new Page(
        report.verdict(), summary, tables.stream().filter(t -> !t.rows().isEmpty()).toList());
  }

  static String count(long number, String noun) {
    return cell(number).text() + " " + noun + (number == 1 ? "" : "s");
  }

  static String words(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static Cell cell(@Nullable Object value) {
    if (value instanceof Cell cell) {
      return cell;
    }
    if (value instanceof UUID id) {
      return new Cell(id.toString(), "/trace?id=" + id, null);
    }
    if (value instanceof Enum<?> judgement) {
      return new Cell(words(judgement), null, tone(judgement));
    }
    return new Cell(text(value), null, null);
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Long || value instanceof Integer) {
      return String.format(Locale.ROOT, "%,d", ((Number) value).longValue());
    }
    if (value instanceof Instant time) {
      return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
    return value == null ? "-" : value.toString();
  }

  private static String tone(Enum<?> judgement) {
    if (Set.of(Outcome.ARRIVED, Check.Level.OK).contains(judgement)) {
      return "good";
    }
    return Set.of(
                Outcome.MISSING,
                Outcome.DUPLICATED,
                Outcome.ALTERED,
                Outcome.PARKED,
                Check.Level.FINDING)
            .contains(judgement)
        ? "bad"
        : "warning";
  }
}

package dev.waybill.server.view;

import dev.waybill.server.audit.Contents;
import dev.waybill.server.audit.Journey;
import dev.waybill.server.audit.Outcome;
import dev.waybill.server.audit.Trace;
import dev.waybill.server.audit.Verification;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The pages of {@code verify} and {@code trace}. */
final class AuditPages {
  private AuditPages() {}

  static Page verification(Verification report) {
    Layout layout = new Layout();
    layout.table(
        "Events by place",
        Stream.concat(Stream.of("Place"), Arrays.stream(Outcome.values()).map(Layout::words))
            .toArray(String[]::new));
    report
        .places()
        .forEach((place, counts) ->
            layout.row(
                Stream.<Object>concat(
                        Stream.of(place),
                        Arrays.stream(Outcome.values()).map(o -> counts.getOrDefault(o, 0L)))
                    .toArray()));
    String more = report.unlisted() == 0 ? "" : " (and " + report.unlisted() + " more)";
    layout.table("Findings" + more, "Outcome", "Place", "Event", "Type", "Records", "Detail");
    report
        .findings()
        .forEach(
            f -> layout.row(f.outcome(), f.place(), f.id(), f.type(), f.records(), f.detail()));
    return layout
        .unchecked(report.unchecked())
        .page(
            report,
            String.format(
                Locale.ROOT,
                "%s (%s): %,d missing, %,d duplicated, %,d altered, %,d parked, %,d in flight,"
                    + " %,d discarded, %,d too old to check.",
                Layout.count(report.events(), "event"),
                report.selection(),
                report.missing(),
                report.duplicated(),
                report.altered(),
                report.parked(),
                report.inFlight(),
                report.discarded(),
                report.tooOld()));
  }

  static Page trace(Trace report) {
    Layout layout = new Layout();
    String summary =
        report.events().size() == 1
            ? single(report.events().getFirst(), layout)
            : history(report, layout);
    if (!report.readToEnd()) {
      layout
          .table("Note")
          .row("Kafka was not read to its end. Use verify to look for later copies.");
    }
    return layout.unchecked(report.unchecked()).page(report, summary);
  }

  static void contents(Contents contents, Layout layout) {
    layout.table("Contents").row("key", contents.key());
    contents.headers().forEach(layout::row);
    Integer bytes = contents.payloadBytes();
    String hidden = bytes == null ? "none (a tombstone)" : Layout.count(bytes, "byte") + ", hidden";
    layout.row("payload", Objects.requireNonNullElse(contents.payload(), hidden));
  }

  private static String single(Trace.Entry entry, Layout layout) {
    Journey journey = entry.journey();
    layout.table("Journey", "Place", "Outcome", "Time", "Detail");
    layout.row("outbox", "committed", journey.writtenAt(), "");
    for (Journey.Stop stop : journey.stops()) {
      boolean records = stop.equals(journey.stops().getFirst()) && !journey.records().isEmpty();
      layout.row(
          stop.place(), stop.outcome(), stop.at(), records ? journey.records() : stop.detail());
    }
    contents(entry.contents(), layout);
    return journey.type() + " " + journey.id();
  }

  private static String history(Trace report, Layout layout) {
    layout.table("History", "Written", "Event", "Type", "Records", "Outcomes");
    for (Trace.Entry entry : report.events()) {
      Journey journey = entry.journey();
      layout.row(
          journey.writtenAt(),
          journey.id(),
          journey.type(),
          journey.records(),
          journey.stops().stream().map(s -> s.place() + ": " + Layout.words(s.outcome())).toList());
    }
    return Layout.count(report.events().size(), "event")
        + (report.earlier() == 0 ? "." : ", after " + report.earlier() + " that are not shown.");
  }
}

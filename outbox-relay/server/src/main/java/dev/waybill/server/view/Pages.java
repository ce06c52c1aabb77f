package dev.waybill.server.view;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.Report;
import dev.waybill.server.audit.Trace;
import dev.waybill.server.audit.Verification;
import dev.waybill.server.doctor.Check;
import dev.waybill.server.doctor.Checkup;
import dev.waybill.server.remedy.Actions;
import dev.waybill.server.remedy.Done;
import dev.waybill.server.remedy.Parked;
import dev.waybill.server.remedy.Replay;
import dev.waybill.server.status.Status;

/** Lays out any report. */
public final class Pages {
  private Pages() {}

  public static Page of(Report report) {
    return switch (report) {
      case Verification verification -> AuditPages.verification(verification);
      case Trace trace -> AuditPages.trace(trace);
      case Status status -> StatusPage.of(status);
      case Checkup checkup -> checkup(checkup);
      case Parked parked -> parked(parked);
      case Replay replay -> replay(replay);
      case Actions actions -> actions(actions);
      default -> new Layout().page(report, ((Done) report).message());
    };
  }

  private static Page checkup(Checkup report) {
    Layout layout = new Layout().table("Fixes");
    report.checks().stream()
        .filter(check -> !check.fix().isEmpty())
        .forEach(check -> layout.row(check.name(), check.fix()));
    layout.table("Checks", "Result", "Check", "Found");
    report.checks().forEach(check -> layout.row(check.level(), check.name(), check.found()));
    long findings = report.checks().stream().filter(c -> c.level() == Check.Level.FINDING).count();
    return layout.page(
        report,
        Layout.count(findings, "finding")
            + " in "
            + Layout.count(report.checks().size(), "check")
            + ".");
  }

  private static Page parked(Parked report) {
    Layout layout = new Layout();
    layout.table(
        "Held events", "Owner", "Status", "Event", "Type", "Key", "Attempts", "Behind it", "Cause");
    for (Parked.Item item : report.events()) {
      layout.row(
          item.owner(),
          item.status() + (item.discardAsked() ? ", discard asked" : ""),
          new Page.Cell(item.id().toString(), "/parked?id=" + item.id(), null),
          item.type(),
          item.key(),
          item.attempts(),
          item.behind(),
          item.cause());
    }
    if (!report.events().isEmpty() && report.events().getFirst().contents() != null) {
      AuditPages.contents(requireNonNull(report.events().getFirst().contents()), layout);
    }
    String more = report.unlisted() == 0 ? "." : ", and " + report.unlisted() + " more.";
    return layout
        .unchecked(report.unchecked())
        .page(report, Layout.count(report.events().size(), "held event") + more);
  }

  private static Page replay(Replay report) {
    Layout layout = new Layout().table("Topics", "Topic", "Events");
    report.topics().forEach(layout::row);
    return layout.page(
        report,
        "%s %s (%s).%s"
            .formatted(
                report.dryRun() ? "Would replay" : "Replayed",
                Layout.count(report.events(), "event"),
                report.selection(),
                report.skipped() == 0
                    ? ""
                    : " Skipped " + report.skipped() + " that the relay has not sent."));
  }

  private static Page actions(Actions report) {
    Layout layout =
        new Layout().table("Actions", "Time", "Who", "Action", "Owner", "Event", "Detail");
    report
        .actions()
        .forEach(
            a -> layout.row(a.at(), a.actor(), a.action(), a.owner(), a.eventId(), a.reason()));
    return layout
        .unchecked(report.unchecked())
        .page(report, Layout.count(report.actions().size(), "action") + ", the latest first.");
  }
}

package dev.waybill.server.view;

import dev.waybill.server.status.Backlog;
import dev.waybill.server.status.Slot;
import dev.waybill.server.status.Status;
import dev.waybill.store.held.HeldEvents;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The page of {@code status}. */
final class StatusPage {
  private StatusPage() {}

  static Page of(Status status) {
    Layout layout = new Layout();
    layout
        .table("Relay")
        .row("leader", Objects.requireNonNullElse(status.leader(), "none"))
        .row("leading since", status.leaderSince())
        .row("lag", seconds(status.lagSeconds()));
    slot(status.slot(), layout);
    layout.table("Backlog", "Owner", "Lag (offsets)", "Parked", "Retrying", "Waiting");
    backlog(HeldEvents.RELAY, null, status.held(), layout);
    status.consumers().forEach(c -> backlog(c.name(), c.lag(), c.held(), layout));
    String summary =
        status.problems().isEmpty() ? "A relay is leading." : String.join(" ", status.problems());
    return layout.unchecked(status.unchecked()).page(status, summary);
  }

  private static void slot(@Nullable Slot slot, Layout layout) {
    if (slot == null) {
      layout.row("slot", "none");
      return;
    }
    Long room = slot.bytesUntilLimit();
    Long time = slot.secondsUntilLimit();
    String limit = room == null ? "no limit" : bytes(room);
    layout
        .row("slot", slot.name() + " (" + slot.walStatus() + ")")
        .row("unconfirmed WAL", bytes(slot.lagBytes()))
        .row("retained WAL", bytes(slot.retainedBytes()))
        .row(
            "until its limit",
            time == null
                ? limit
                : limit + ", about " + seconds(time.doubleValue()) + " with no relay");
  }

  private static void backlog(String owner, @Nullable Long lag, Backlog held, Layout layout) {
    layout.row(owner, lag, held.parked(), held.retrying(), held.waiting());
  }

  private static String bytes(long bytes) {
    return bytes < 1 << 20
        ? String.format(Locale.ROOT, "%,.1f KiB", bytes / 1024.0)
        : String.format(Locale.ROOT, "%,.1f MiB", bytes / 1048576.0);
  }

  private static String seconds(double seconds) {
    return seconds < 3600
        ? String.format(Locale.ROOT, "%,.1f s", seconds)
        : String.format(Locale.ROOT, "%,.1f h", seconds / 3600);
  }
}

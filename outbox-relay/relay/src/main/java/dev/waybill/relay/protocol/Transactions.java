package dev.waybill.relay.protocol;

import dev.waybill.store.OutboxRow;
import java.util.HashMap;
import java.util.Map;

/**
 * A set of PostgreSQL transactions. An id means something only within one run of the server,
 * because a restore or a promotion uses it again.
 */
public record Transactions(Map<Long, XidSet> byRun) {
  public static final Transactions NONE = new Transactions(Map.of());

  public Transactions {
    byRun = Map.copyOf(byRun);
  }

  public static Transactions of(long run, XidSet xids) {
    return new Transactions(Map.of(run, xids));
  }

  public XidSet in(long run) {
    return byRun.getOrDefault(run, XidSet.EMPTY);
  }

  public boolean wrote(OutboxRow row) {
    return in(row.run()).contains(row.xid());
  }

  /** The most ranges that any run has. */
  int ranges() {
    return byRun.values().stream().mapToInt(XidSet::ranges).max().orElse(0);
  }

  public Transactions union(Transactions other) {
    Map<Long, XidSet> union = new HashMap<>(byRun);
    other.byRun.forEach((run, xids) -> union.merge(run, xids, XidSet::union));
    return new Transactions(union);
  }
}

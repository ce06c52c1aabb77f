package dev.waybill.relay.protocol;

import dev.waybill.store.OutboxRow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One leader's session with the simulated database. The world moves before and after each call. */
final class SimulatedTerm implements Source {
  private final World world;
  private final SimulatedDatabase db;
  private final int session;
  private int rebuiltPublication;
  private long rebuiltLsn;

  SimulatedTerm(World world) {
    this.world = world;
    this.db = world.db;
    this.session = ++world.lockHolder;
  }

  SimulatedDatabase db() {
    return db;
  }

  boolean holdsLock() {
    return session == world.lockHolder;
  }

  <T> T call(Supplier<T> work) {
    return world.around(this::holdsLock, work);
  }

  void run(Runnable work) {
    call(() -> {
      work.run();
      return true;
    });
  }

  @Override
  public Memory memory() {
    return call(() ->
        new Memory(
            db.positionNumber,
            db.heldStamp,
            db.relayed,
            db.run,
            db.nextXid,
            db.leaderRun == db.run,
            false,
            !db.stranded.isEmpty(),
            db.halted,
            db.resumeFrom));
  }

  @Override
  public List<Span> stranded() {
    return call(() -> db.stranded);
  }

  @Override
  public void noteStranded(List<Span> spans) {
    run(() -> db.stranded = spans);
  }

  @Override
  public Set<EventRef> ownAmong(List<EventRef> events) {
    throw new AssertionError("The simulated topics have no other writer");
  }

  @Override
  public void liftHalt() {
    run(() -> {
      db.halted = false;
      db.resumeFrom = ResumeFrom.NOT_ASKED;
    });
  }

  @Override
  public void assumeLeadership() {
    run(() -> {
      db.resumeFrom = ResumeFrom.NOT_ASKED;
      db.halted = false;
      db.leaderRun = db.run;
    });
  }

  @Override
  public void noteCopiedRows() {
    throw new AssertionError("The simulation copies no rows");
  }

  @Override
  public Optional<String> doubt() {
    return call(() ->
        db.slot == null
                || db.slot > db.trustedLsn
                || !Integer.valueOf(db.publication).equals(db.trustedPublication)
            ? Optional.of("doubt")
            : Optional.empty());
  }

  @Override
  public void distrust() {
    run(() -> db.trustedPublication = null);
  }

  @Override
  public Transactions rebuildSlot() {
    run(() -> {
      db.publishing = true;
      rebuiltPublication = ++db.publication;
      db.slot = null;
    });
    run(() -> {
      db.endAll();
      db.wal.add(new SimulatedDatabase.Commit(0, List.of()));
      rebuiltLsn = db.wal.size();
      db.slot = rebuiltLsn;
    });
    return call(() ->
        db.table.stream()
            .filter(row -> row.run() != db.run)
            .map(row -> Transactions.of(row.run(), XidSet.below(row.xid() + 1)))
            .reduce(
                Transactions.of(db.run, XidSet.endedAt(db.snapshot(), false)),
                Transactions::union));
  }

  @Override
  public void trust(long positionNumber) {
    run(() -> {
      db.trustedPublication = rebuiltPublication;
      db.trustedLsn = rebuiltLsn;
      db.positionNumber = positionNumber;
    });
  }

  @Override
  public Feed scan(Position.Begun begun, Transactions relayed) {
    Deque<Change> changes = new ArrayDeque<>();
    db.table.stream()
        .filter(row -> begun.transactions().wrote(row) && row.seq() > begun.throughSeq())
        .sorted(Comparator.comparingLong(OutboxRow::seq))
        .forEach(row -> changes.add(new Change.Row(row, false)));
    changes.add(new Change.End());
    return new Reader(changes, () -> {});
  }

  @Override
  public Feed stream() {
    // Like the real server, it starts wherever the slot is, without a word.
    long[] next = {call(() -> db.slot == null ? db.wal.size() : db.slot)};
    Deque<Change> changes = new ArrayDeque<>();
    return new Reader(
        changes,
        () -> {
          if (changes.isEmpty() && next[0] < db.wal.size()) {
            SimulatedDatabase.Commit commit = db.wal.get((int) next[0]++);
            commit.rows().forEach(r -> changes.add(new Change.Row(r, false)));
            changes.add(new Change.Commit((int) commit.xid(), next[0], Instant.EPOCH));
          }
        });
  }

  @Override
  public void checkpoint(Position position, long lsn) {
    run(() -> {
      db.positionNumber = position.number();
      db.relayed = position.relayed();
      db.trustedLsn = Math.max(db.trustedLsn, lsn);
    });
  }

  @Override
  public Heartbeat heartbeat() {
    return call(() -> {
      XidSet ended = XidSet.endedAt(db.snapshot(), false);
      long xid = db.begin();
      db.commit(xid);
      db.end(xid);
      return new Heartbeat(xid, Transactions.of(db.run, ended));
    });
  }

  @Override
  public Sender sender() {
    return Sender.WORKING;
  }

  /** It outlives the lock, as a buffer in a frozen leader's memory does. */
  private final class Reader implements Feed {
    private final Deque<Change> changes;
    private final Runnable refill;

    Reader(Deque<Change> changes, Runnable refill) {
      this.changes = changes;
      this.refill = refill;
    }

    @Override
    public Change poll(Duration timeout) {
      return world.around(
          () -> true,
          () -> {
            refill.run();
            return world.hiccup() ? null : changes.poll();
          });
    }

    @Override
    public void confirm(long lsn) {
      if (session == world.lockHolder && db.slot != null) {
        db.slot = Math.max(db.slot, lsn);
      }
    }

    @Override
    public void close() {}
  }
}

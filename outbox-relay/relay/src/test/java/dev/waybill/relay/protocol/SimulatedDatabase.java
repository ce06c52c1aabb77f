package dev.waybill.relay.protocol;

import dev.waybill.relay.protocol.Source.ResumeFrom;
import dev.waybill.store.OutboxRow;
import dev.waybill.store.held.Delivery;
import dev.waybill.store.held.HeldKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** What the relay relies on in PostgreSQL: transactions, snapshots, the WAL, a slot, its tables. */
final class SimulatedDatabase {
  /** A commit record. Its LSN is its place in the WAL, counted from 1. */
  record Commit(long xid, List<OutboxRow> rows) {}

  /** A writer. It locks each key that it writes, and is invisible for a while after its commit. */
  static final class Writer {
    final List<OutboxRow> rows = new ArrayList<>();
    final Set<String> keys = new HashSet<>();
    boolean committed;
  }

  record Held(long position, Delivery delivery, Long heldIn, Long releasedIn) {}

  long run = 1;
  long nextXid = 1;
  long nextSeq = 1;
  final Map<Long, Writer> writers = new TreeMap<>();
  final List<OutboxRow> table = new ArrayList<>();
  final List<Commit> wal = new ArrayList<>();
  boolean publishing;
  int publication;
  Long slot;

  long positionNumber;
  long heldStamp;
  long leaderRun;
  boolean halted;
  List<Span> stranded = List.of();
  Transactions relayed = Transactions.NONE;
  Integer trustedPublication;
  long trustedLsn;
  ResumeFrom resumeFrom = ResumeFrom.NOT_ASKED;
  final List<Held> held = new ArrayList<>();
  final Set<HeldKey> parked = new HashSet<>();

  long begin() {
    writers.put(nextXid, new Writer());
    return nextXid++;
  }

  void write(long xid, UUID id, String type, String key, String payload) {
    Writer writer = writers.get(xid);
    boolean locked = writers.values().stream().anyMatch(w -> w != writer && w.keys.contains(key));
    if (!writer.committed && !locked) {
      writer.keys.add(key);
      writer.rows.add(
          new OutboxRow(
              id,
              "a",
              key,
              type,
              payload,
              null,
              null,
              0,
              Instant.EPOCH,
              0,
              nextSeq++,
              run,
              xid,
              snapshot()));
    }
  }

  void commit(long xid) {
    Writer writer = writers.get(xid);
    if (!writer.committed) {
      writer.committed = true;
      wal.add(new Commit(xid, publishing ? List.copyOf(writer.rows) : List.of()));
    }
  }

  /** Makes a committed transaction visible, or rolls an open one back. */
  void end(long xid) {
    Writer writer = writers.remove(xid);
    if (writer.committed) {
      table.addAll(writer.rows);
    }
  }

  void endAll() {
    List.copyOf(writers.keySet()).forEach(this::end);
  }

  String snapshot() {
    long xmax =
        LongStream.range(0, nextXid).filter(xid -> !writers.containsKey(xid)).max().orElse(0) + 1;
    String running =
        writers.keySet().stream()
            .filter(xid -> xid < xmax)
            .map(String::valueOf)
            .collect(Collectors.joining(","));
    return "0:" + xmax + ":" + running;
  }

  /** The database as it would come up from a copy of its disk taken now. */
  SimulatedDatabase copy() {
    SimulatedDatabase copy = new SimulatedDatabase();
    copy.nextXid = nextXid;
    copy.nextSeq = nextSeq;
    copy.table.addAll(table);
    writers.values().stream().filter(w -> w.committed).forEach(w -> copy.table.addAll(w.rows));
    copy.wal.addAll(wal);
    copy.publishing = publishing;
    copy.publication = publication;
    copy.slot = slot;
    copy.positionNumber = positionNumber;
    copy.heldStamp = heldStamp;
    copy.leaderRun = leaderRun;
    copy.halted = halted;
    copy.stranded = stranded;
    copy.relayed = relayed;
    copy.trustedPublication = trustedPublication;
    copy.trustedLsn = trustedLsn;
    copy.held.addAll(held);
    copy.parked.addAll(parked);
    return copy;
  }
}

package dev.waybill.relay.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.Topics;
import dev.waybill.relay.protocol.Broker.Refusal;
import dev.waybill.relay.protocol.Source.ResumeFrom;
import dev.waybill.store.held.Delivery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One seeded schedule of writers, faults and real {@link Leader}s. */
final class World implements Observer {
  enum Fault {
    CRASH,
    FREEZE,
    RESTART,
    DROP_SLOT,
    RECREATE_SLOT,
    ALTER_PUBLICATION,
    REFUSE,
    SKIP_MARKERS,
    RESTORE,
    LOSE_POSITION
  }

  /** A crash, a lost lock or a fenced producer. */
  static final class TermLost extends RuntimeException {
    TermLost() {
      super(null, null, false, false);
    }
  }

  SimulatedDatabase db = new SimulatedDatabase();
  int lockHolder;
  int producerEpoch;
  Position position;
  Broker.Outcome lastOutcome = Broker.Outcome.ABORTED_OR_FORGOTTEN;
  boolean aboutToFence;
  List<Span> unmarked = List.of();
  final Map<Span, Runnable> stranded = new HashMap<>();
  final List<Delivery> published = new ArrayList<>();
  final Set<Fault> struck = EnumSet.noneOf(Fault.class);
  int halts;
  int repairs;
  int parks;

  private final Random random;
  private final List<Fault> faults;
  private SimulatedDatabase backup;
  private boolean refusing;
  private boolean skipping;
  private boolean calm;
  private boolean frozen;
  private long now;
  private long runs = 1;
  private long ids;
  private long callsLeft;

  World(long seed, Set<Fault> faults) {
    this.random = new Random(seed);
    this.faults = List.copyOf(faults);
  }

  /** Lets faults strike for a while, then mends all that an operator would, and drains. */
  void play() {
    for (int i = 0; i < 12; i++) {
      write();
    }
    // As after a halt whose cause, such as a wrong cluster, has been corrected.
    db.halted = random.nextInt(4) == 0;
    for (callsLeft = 400; callsLeft > 0; ) {
      serveOneTerm();
    }
    calm = true;
    refusing = false;
    db.endAll();
    for (callsLeft = 1500; callsLeft > 0; ) {
      serveOneTerm();
    }
  }

  private void serveOneTerm() {
    SimulatedTerm term = new SimulatedTerm(this);
    try {
      Holding holding = new SimulatedHolding(term, term.db());
      int maxEvents = 1 + random.nextInt(6);
      new Leader(term, new SimulatedBroker(this), holding, this, Topics.DEFAULT, maxEvents).lead();
    } catch (Halt halt) {
      // A halt is recorded through the lock's session, so a deposed leader's comes to nothing.
      if (term.holdsLock()) {
        halts++;
        // The operator answers only once the relay has halted again.
        db.resumeFrom = db.halted ? ResumeFrom.CHECKPOINT : ResumeFrom.NOT_ASKED;
        db.halted = true;
      }
    } catch (TermLost | IllegalStateException ended) {
      // The next term is the recovery.
    }
    aboutToFence = false;
  }

  /** Does a leader's call, if it is still allowed to. A crash can come before it or after it. */
  <T> T around(BooleanSupplier allowed, Supplier<T> call) {
    move();
    if (!allowed.getAsBoolean()) {
      throw new TermLost();
    }
    T result = call.get();
    move();
    return result;
  }

  boolean hiccup() {
    return !calm && random.nextInt(5) == 0;
  }

  boolean skipsMarker() {
    return skipping && !calm && random.nextBoolean();
  }

  Optional<Refusal> refusal(Delivery delivery) {
    boolean topic = delivery.message().type().equals("Forbidden");
    boolean record = new String(delivery.message().value(), UTF_8).equals("large");
    return refusing && (topic || record)
        ? Optional.of(new Refusal("refused", topic))
        : Optional.empty();
  }

  private void move() {
    now += 40_000_000;
    callsLeft--;
    if (calm || random.nextInt(60) == 0) {
      db.parked.clear();
    }
    if (!calm) {
      write();
      if (random.nextInt(25) == 0) {
        strike(faults.get(random.nextInt(faults.size())));
      }
    }
  }

  private void write() {
    List<Long> open = List.copyOf(db.writers.keySet());
    int choice = random.nextInt(16);
    if (open.isEmpty() || (choice < 2 && open.size() < 4)) {
      db.begin();
      return;
    }
    long xid = open.get(random.nextInt(open.size()));
    if (choice < 6) {
      db.write(
          xid,
          new UUID(0, ++ids),
          random.nextInt(6) == 0 ? "Forbidden" : "Made",
          "k" + random.nextInt(5),
          random.nextInt(8) == 0 ? "large" : "small");
    } else if (choice < 8) {
      db.commit(xid);
    } else if (choice < 12 && (db.writers.get(xid).committed || choice == 8)) {
      db.end(xid);
    }
  }

  private void strike(Fault fault) {
    struck.add(fault);
    switch (fault) {
      case CRASH -> throw new TermLost();
      case FREEZE -> letAnotherLead();
      case RESTART -> comeUpAs(db.copy());
      case DROP_SLOT -> db.slot = null;
      case RECREATE_SLOT -> {
        db.wal.add(new SimulatedDatabase.Commit(0, List.of()));
        db.slot = (long) db.wal.size();
      }
      case ALTER_PUBLICATION -> {
        db.publishing = !db.publishing;
        db.publication++;
      }
      case REFUSE -> refusing = !refusing;
      case SKIP_MARKERS -> skipping = !skipping;
      case RESTORE -> restoreOrBackUp();
      case LOSE_POSITION -> {
        position = null;
        producerEpoch++;
      }
    }
  }

  /** The frozen leader goes on afterwards, from wherever it was. */
  private void letAnotherLead() {
    // The stated limit: a fence that comes late makes Kafka forget a commit that nobody has noted.
    if (!frozen && !(aboutToFence && faults.contains(Fault.SKIP_MARKERS))) {
      frozen = true;
      serveOneTerm();
      frozen = false;
    }
  }

  private void restoreOrBackUp() {
    if (backup == null) {
      // With the position lost too, a backup from before the first start is a first start.
      boolean ambiguous = db.positionNumber == 0 && faults.contains(Fault.LOSE_POSITION);
      backup = ambiguous ? null : db.copy();
    } else {
      if (random.nextBoolean()) {
        backup.slot = null;
      }
      comeUpAs(backup);
      backup = null;
    }
  }

  private void comeUpAs(SimulatedDatabase next) {
    db = next;
    db.run = ++runs;
    lockHolder++;
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public boolean stopping() {
    return callsLeft <= 0;
  }

  @Override
  public void repairing(String cause) {
    repairs++;
  }

  @Override
  public void parked(int events, String cause) {
    parks += events;
  }

  @Override
  public void advanced() {}

  @Override
  public void reached(Instant commitTime) {}

  @Override
  public void published(int events) {}
}

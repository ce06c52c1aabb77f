package dev.waybill.systemtests.harness;

import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.PrivateFiles;
import dev.waybill.systemtests.harness.TcpProxy.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableRunnable;

/**
 * A PostgreSQL server of its own, a ledger in it, relays that reach it through a proxy, and an
 * audit of what they publish. Logs stay in {@code system-tests/target/faults/NAME}.
 */
public final class Rig extends Closer {
  public static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private static final String DATABASE = "app";

  private final Path dir;
  private final String kafka;
  private final Ledger ledger;
  private final TcpProxy network;
  private final Audit audit;
  private final List<RelayProcess> relays = new ArrayList<>();
  private PostgresServer postgres;
  private Database database;

  /** The name must be new to the Kafka cluster, as the topics are named after it. */
  public Rig(String name, String kafka) {
    this.kafka = kafka;
    dir = directory(name);
    ledger = new Ledger(new LedgerEvents(name));
    postgres = startPostgres("primary");
    database = install(postgres);
    network = own(new TcpProxy(postgres.port()));
    audit = own(new Audit(ledger, this::database, kafka));
  }

  /** An emptied directory for the logs and data of one test. */
  public static Path directory(String name) {
    Path dir = Checkout.resolve("system-tests/target/faults").resolve(name);
    Failable.run(() -> PrivateFiles.deleteTree(dir));
    return dir;
  }

  public Path dir() {
    return dir;
  }

  public String kafka() {
    return kafka;
  }

  public Ledger ledger() {
    return ledger;
  }

  public PostgresServer postgres() {
    return postgres;
  }

  public Database database() {
    return database;
  }

  /** Lies between the relays and the database. Writers connect directly. */
  public TcpProxy network() {
    return network;
  }

  public Audit audit() {
    return audit;
  }

  /** The one that was started last. */
  public RelayProcess relay() {
    return relays.getLast();
  }

  /** Returns at once. A setting is given as {@code name=value}. */
  public RelayProcess startRelay(String... settings) {
    Stream<String> properties = Stream.of(settings).map(setting -> "-D" + setting);
    return startRelay(network, kafka, Stream.concat(QUICK_START.stream(), properties).toList());
  }

  public RelayProcess startRelay(TcpProxy route, String kafka, List<String> jvmOptions) {
    String url = database.url().replace(":" + postgres.port() + "/", ":" + route.port() + "/");
    Path log = dir.resolve("relay-" + (relays.size() + 1) + ".log");
    relays.add(own(new RelayProcess(url, kafka, jvmOptions, log)));
    return relay();
  }

  /** Starts a server in a directory below this rig's, which may hold a copy of another. */
  public PostgresServer startPostgres(String name) {
    Path home = dir.resolve(name);
    // All of a rig's servers share a password, so that a relay's one URL serves for any of them.
    Failable.run(() ->
        PrivateFiles.write(
            PrivateFiles.directory(home.resolve("postgres")).resolve("password"),
            PrivateFiles.password(dir.resolve("password"))));
    return own(name, PostgresServer.start(home, Map.of("fsync", "off")));
  }

  /** Has this rig stop the server, and delete the data that it has in the named directory. */
  public PostgresServer own(String name, PostgresServer server) {
    own(() -> PrivateFiles.deleteTree(dir.resolve(name).resolve("postgres")));
    own(server::crash);
    return server;
  }

  /** Creates the application's database, with Waybill's schema and an empty ledger. */
  public Database install(PostgresServer server) {
    Database installed = own(new Database(server.createDatabase(DATABASE))).migrate();
    ledger.create(installed);
    return installed;
  }

  public Database databaseOn(PostgresServer server) {
    return own(new Database(server.jdbcUrl(DATABASE)));
  }

  /** Sends writers and relays to another server. */
  public void switchTo(PostgresServer server) {
    postgres = server;
    database = databaseOn(server);
    network.retarget(server.port());
  }

  /**
   * Crashes the server and switches to one that lacks some of its commits. The ledger counts on
   * from where it stood, because Kafka cannot give back what it has.
   */
  public void replaceDatabase(Supplier<PostgresServer> startSuccessor) {
    String counts = ledger.export(database);
    postgres.crash();
    switchTo(startSuccessor.get());
    ledger.overwrite(database, counts);
  }

  /** Commits one transaction of each kind. */
  public void writeSome() {
    for (Writer writer : Writer.values()) {
      write(writer, Keys.BUSY);
    }
  }

  public void write(Writer writer, Keys keys) {
    database.commit(connection -> writer.write(connection, ledger, keys));
  }

  /** Runs the steps while writers of every kind keep committing. */
  public void underLoad(long seed, FailableRunnable<Exception> steps) {
    try (var _ = new Workload(database, ledger, seed)) {
      Failable.run(steps);
    }
  }

  /** Runs the steps while no relay can reach the database, so that what they write is a backlog. */
  public void whileRelayIsAway(FailableRunnable<Exception> steps) {
    network.refuse(Scope.ALL);
    Wait.until(
        "the slot to be let go",
        () -> !database.finds("SELECT FROM pg_replication_slots WHERE active AND plugin <> ''"));
    Failable.run(steps);
    network.heal();
  }

  /** The slot must not be in use. */
  public void dropSlot() {
    database.execute(
        "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE plugin <> ''");
  }

  /** Writes a little more, and throws unless all was delivered exactly and no log shows harm. */
  public void assertPromisesKept() {
    writeSome();
    audit.assertExactlyOnce();
    for (RelayProcess relay : relays) {
      for (String harm : List.of(LedgerEvents.SECRET, "OutOfMemoryError")) {
        if (relay.log().contains(harm)) {
          throw new AssertionError(relay.process().log() + " holds " + harm);
        }
      }
    }
  }
}

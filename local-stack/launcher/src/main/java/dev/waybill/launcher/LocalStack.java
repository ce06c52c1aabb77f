package dev.waybill.launcher;

import dev.waybill.servers.ChildProcess;
import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.Ports;
import dev.waybill.servers.PostgresServer;
import dev.waybill.servers.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole system on this machine. It stops when closed, or when the JVM is asked to exit. */
final class LocalStack implements AutoCloseable {
  private static final Map<String, String> POSTGRES_SETTINGS =
      Map.of("shared_buffers", "512MB", "max_slot_wal_keep_size", "10GB");
  private static volatile boolean exiting;

  private final DataDir dir;
  private final Progress progress;
  private final Supervisor supervisor;
  private final List<Service> services = new ArrayList<>();
  private final CountDownLatch closing = new CountDownLatch(1);
  private @Nullable KafkaServer kafka;
  private @Nullable PostgresServer postgres;
  private @Nullable MailServer mail;
  private @Nullable StackInfo info;

  LocalStack(DataDir dir, Progress progress) {
    this.dir = dir;
    this.progress = progress;
    supervisor = new Supervisor(progress);
    Runtime.getRuntime().addShutdownHook(new Thread(this::exit, "stop-stack"));
  }

  static boolean isExiting() {
    return exiting;
  }

  /** Blocks until every part is ready. */
  void start() throws IOException {
    progress.step("Starting the stack in %s".formatted(dir.path()));
    info = launch();
    Objects.requireNonNull(kafka).awaitReady();
    progress.step("Ready: PostgreSQL and Kafka");
    for (Service service : services) {
      service.awaitHealthy();
      progress.step("Ready: %s".formatted(service.name()));
    }
    PrivateFiles.write(dir.stackFile(), Json.write(info));
  }

  StackInfo info() {
    return Objects.requireNonNull(info, "not started");
  }

  Progress progress() {
    return progress;
  }

  DataDir dir() {
    return dir;
  }

  /** Waits, and then restarts any part that has died. Every waiting loop pauses through here. */
  void pause(Duration duration) throws InterruptedException {
    closing.await(duration.toMillis(), TimeUnit.MILLISECONDS);
    synchronized (this) {
      if (closing.getCount() == 0) {
        throw new IllegalStateException("stopped");
      }
      supervisor.restartTheDead();
    }
  }

  void stayUp() throws InterruptedException {
    progress.say(info().describe(dir.path()));
    progress.say("Press Ctrl-C to stop.");
    while (closing.getCount() > 0) {
      pause(Duration.ofSeconds(1));
    }
  }

  /** Starts every part without waiting for the JVMs, which then start side by side. */
  private synchronized StackInfo launch() throws IOException {
    kafka = KafkaServer.launch(dir.path(), Map.of());
    supervisor.watch("Kafka", kafka::process, kafka::restart);
    postgres = PostgresServer.start(dir.path(), POSTGRES_SETTINGS);
    supervisor.watch("PostgreSQL", postgres::process, postgres::restart);
    int mailPort = Ports.remembered(dir.portFile("mail"));
    mail = new MailServer(dir.path().resolve("mail"), mailPort);

    String database = postgres.createDatabase("waybill");
    String brokers = kafka.bootstrapServers();
    Service payroll = run("payroll", application(Program.PAYROLL, database, brokers));
    Service consumers =
        run(
            "consumers",
            application(Program.CONSUMERS, database, brokers)
                .env("SPRING_MAIL_HOST", Ports.LOOPBACK)
                .env("SPRING_MAIL_PORT", Integer.toString(mailPort)));
    Service relay =
        run(
            "relay",
            Program.RELAY
                .jvm()
                .args("relay")
                .env("WAYBILL_RELAY_DATABASE_URL", database)
                .env("WAYBILL_RELAY_KAFKA", brokers)
                .env("WAYBILL_CONSOLE_PASSWORD", dir.password("operator")));
    return new StackInfo(
        database,
        brokers,
        relay.url(),
        payroll.url(),
        consumers.url(),
        Map.of(
            "preparer", dir.password("preparer"),
            "approver", dir.password("approver"),
            "operator", dir.password("operator")));
  }

  private JavaProcess.Builder application(Program program, String database, String brokers)
      throws IOException {
    // Each would refuse the settings of the other's consumers.
    String settings = "WAYBILL_INBOX_CONSUMERS_";
    boolean payroll = program == Program.PAYROLL;
    return program
        .jvm()
        .withoutEnv(
            name -> name.startsWith(settings) && name.startsWith(settings + "PAYROLL_") != payroll)
        .env("SPRING_DATASOURCE_URL", database)
        .env("SPRING_KAFKA_BOOTSTRAP_SERVERS", brokers)
        .env("PAYROLL_USERS_PREPARER_PASSWORD", dir.password("preparer"))
        .env("PAYROLL_USERS_APPROVER_PASSWORD", dir.password("approver"));
  }

  private Service run(String name, JavaProcess.Builder jvm) throws IOException {
    var service = new Service(name, jvm, dir);
    services.add(service);
    supervisor.watch(name, service::process, service::restart);
    return service;
  }

  private void exit() {
    exiting = true;
    close();
  }

  @Override
  public synchronized void close() {
    if (closing.getCount() == 0) {
      return;
    }
    closing.countDown();
    progress.step("Stopping");
    endTogether(services.stream().map(Service::process));
    endTogether(
        Stream.concat(
            Stream.ofNullable(kafka).map(KafkaServer::process),
            Stream.ofNullable(postgres).map(PostgresServer::process)));
    if (mail != null) {
      mail.close();
    }
    try {
      dir.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Data that is about to be deleted is not worth an orderly shutdown. */
  private void endTogether(Stream<ChildProcess> processes) {
    processes
        .map(process ->
            CompletableFuture.runAsync(
                dir.isDisposable() ? process::kill : process::stop, Thread::startVirtualThread))
        .toList()
        .forEach(CompletableFuture::join);
  }
}

package dev.waybill.systemtests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.events.EventIds;
import dev.waybill.systemtests.bench.Carrier.Goal;
import dev.waybill.systemtests.harness.Stopwatch;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceConfiguration;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A model of the usual design: a JPA save and an outbox row for each payslip, the poller, and a
 * transaction for each record. It has the demo's events and consumers, and errs in its own favour:
 * it reads no inputs, its tax is flat, its saves are batched and each consumer makes one upsert. It
 * pays a fifth of the employees, and its time is multiplied by five.
 */
final class UsualPayroll {
  private static final int SCALE = 5;
  private static final String CALCULATED = "Calculated";
  private static final List<String> CONSUMERS = List.of("tax", "finance", "mail", "analytics");

  private UsualPayroll() {}

  static Map<Figure, Double> run(Stage stage) {
    int employees = DemoPayroll.employees(stage) / SCALE;
    var poller = new Poller();
    poller.install(stage);
    stage.own(poller.start(stage, Goal.THROUGHPUT));
    List<Totals> tables = new ArrayList<>();
    tables.add(PerRecordConsumer.start(stage, stage.createTopic(CALCULATED), "provisional"));
    CONSUMERS.forEach(name -> tables.add(PerRecordConsumer.start(stage, stage.topic(), name)));
    EntityManagerFactory jpa = stage.own(startJpa(stage));
    stage.settle();

    var stopwatch = new Stopwatch();
    for (List<Payslip> chunk : Payslips.inChunks(employees, Payslips.PER_TRANSACTION)) {
      jpa.runInTransaction(entities -> chunk.forEach(payslip -> calculate(entities, payslip)));
    }
    for (List<Payslip> chunk : Payslips.inChunks(employees, Payslips.PER_TRANSACTION)) {
      jpa.runInTransaction(
          entities -> chunk.forEach(it -> entities.persist(new OutboxEntry(Payslip.TYPE, it))));
    }
    tables.forEach(table -> table.await(stage, employees));
    return Map.of(Figure.SECONDS, stopwatch.seconds() * SCALE);
  }

  private static void calculate(EntityManager entities, Payslip payslip) {
    entities.persist(new StoredPayslip(payslip));
    entities.persist(new OutboxEntry(CALCULATED, payslip));
  }

  private static EntityManagerFactory startJpa(Stage stage) {
    stage
        .database()
        .execute(
            """
            CREATE TABLE payslip (number integer PRIMARY KEY, employee text, name text,
              gross numeric, tax numeric, nic numeric, net numeric)
            """);
    return new PersistenceConfiguration("usual")
        .managedClass(StoredPayslip.class)
        .managedClass(OutboxEntry.class)
        .property(
            PersistenceConfiguration.JDBC_URL,
            stage.database().url() + "&reWriteBatchedInserts=true")
        .property("hibernate.jdbc.batch_size", Payslips.PER_TRANSACTION)
        .property("hibernate.order_inserts", true)
        .createEntityManagerFactory();
  }

  @Entity(name = "payslip")
  static class StoredPayslip {
    @Id int number;
    String employee = "";
    String name = "";
    BigDecimal gross = BigDecimal.ZERO;
    BigDecimal tax = BigDecimal.ZERO;
    BigDecimal nic = BigDecimal.ZERO;
    BigDecimal net = BigDecimal.ZERO;

    StoredPayslip() {}

    StoredPayslip(Payslip payslip) {
      number = payslip.number();
      employee = payslip.employeeId();
      name = payslip.name();
      gross = payslip.gross();
      tax = payslip.tax();
      nic = payslip.nic();
      net = payslip.net();
    }
  }

  @Entity(name = "outbox")
  static class OutboxEntry {
    @Id UUID id = EventIds.rising().next();
    String aggregatetype = Payslip.AGGREGATE;
    String aggregateid = "";
    String type = "";
    String payload = "";

    OutboxEntry() {}

    OutboxEntry(String type, Payslip payslip) {
      this.type = type;
      aggregateid = payslip.employeeId();
      payload = new String(Payslips.JSON.serialize(payslip), UTF_8);
    }
  }
}

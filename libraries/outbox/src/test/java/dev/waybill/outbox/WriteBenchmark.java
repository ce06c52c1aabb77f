package dev.waybill.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.Event;
import dev.waybill.events.EventIds;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/**
 * Times the outbox beside hand-written JDBC on the same table, in alternating rounds. The server
 * does not wait for its disk, which would hide the difference. Run it with {@code mvn test -pl
 * libraries/outbox -am -Dtest=WriteBenchmark -DargLine=-Xmx1g
 * -Dsurefire.failIfNoSpecifiedTests=false}, and read target/surefire-reports.
 */
class WriteBenchmark {
  private static final String INSERT =
      "INSERT INTO waybill.outbox (id, aggregatetype, aggregateid, type, payload) VALUES (?,"
          + " 'payslip', ?, 'Issued', ?)";
  private static final int BULK = 20_000;
  private static final int SINGLES = 200;

  private final JsonMapper json = new JsonMapper();

  @Event(name = "Issued", aggregate = "payslip", key = "employee")
  record Issued(
      String employee,
      UUID payslip,
      UUID run,
      BigDecimal gross,
      BigDecimal tax,
      BigDecimal net,
      String text) {}

  @Test
  void measure() {
    UUID run = UUID.randomUUID();
    List<Issued> events =
        IntStream.range(0, BULK)
            .mapToObj(
                n ->
                    new Issued(
                        "E" + n,
                        UUID.randomUUID(),
                        run,
                        pence(n * 37),
                        pence(n * 7),
                        pence(n * 30),
                        "Monthly pay. ".repeat(14)))
            .toList();
    JdbcApplication.create()
        .run(
            context -> {
              var jdbc = new JdbcTemplate(context.getBean(DataSource.class));
              var transaction =
                  new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
              Outbox outbox = context.getBean(Outbox.class);
              List<Issued> few = events.subList(0, SINGLES);
              System.out.printf(
                  "Payload: %d bytes%n", json.writeValueAsBytes(events.get(BULK / 2)).length);
              compare(
                  "Bulk",
                  BULK,
                  20,
                  () ->
                      transaction.executeWithoutResult(
                          status ->
                              jdbc.batchUpdate(INSERT, events.stream().map(this::row).toList())),
                  () -> transaction.executeWithoutResult(status -> outbox.publishAll(events)));
              Runnable byHand =
                  () ->
                      few.forEach(
                          event ->
                              transaction.executeWithoutResult(
                                  status -> jdbc.update(INSERT, row(event))));
              Runnable byOutbox =
                  () ->
                      few.forEach(
                          event ->
                              transaction.executeWithoutResult(status -> outbox.publish(event)));
              compare("One per transaction", SINGLES, 200, byHand, byOutbox);
              assertThat(
                      jdbc.queryForObject(
                          "SELECT sum(event_count) FROM waybill.outbox", Long.class))
                  .isEqualTo(2 * (20L * BULK + 200L * SINGLES));
            });
  }

  private Object[] row(Issued event) {
    return new Object[] {
      EventIds.rising().next(), event.employee(), json.writeValueAsString(event)
    };
  }

  private static BigDecimal pence(int amount) {
    return BigDecimal.valueOf(amount, 2);
  }

  private static void compare(
      String title, int events, int rounds, Runnable byHand, Runnable byOutbox) {
    long[] hand = new long[rounds];
    long[] outbox = new long[rounds];
    for (int round = 0; round < rounds; round++) {
      hand[round] = nanosOf(byHand);
      outbox[round] = nanosOf(byOutbox);
    }
    double handRate = events * 1e9 / medianAfterWarmUp(hand);
    double outboxRate = events * 1e9 / medianAfterWarmUp(outbox);
    System.out.printf(
        "%s: by hand %.0f/s, outbox %.0f/s, ratio %.2f%n",
        title, handRate, outboxRate, outboxRate / handRate);
  }

  private static long nanosOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return System.nanoTime() - start;
  }

  private static long medianAfterWarmUp(long[] rounds) {
    return Arrays.stream(rounds, rounds.length / 2, rounds.length)
        .sorted()
        .toArray()[rounds.length / 4];
  }
}

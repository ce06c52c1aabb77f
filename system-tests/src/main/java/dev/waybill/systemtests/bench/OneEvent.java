package dev.waybill.systemtests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.store.OutboxEvent;
import dev.waybill.systemtests.harness.Stopwatch;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * A Spring transaction with one event, by the starter and by hand. The ways differ by less than two
 * runs do, so they take turns within one. Its first half is a warm-up.
 */
final class OneEvent {
  private static final int PER_TURN = 100;

  private OneEvent() {}

  static Map<Figure, Double> run(Stage stage) {
    ApplicationContext spring = Application.start(stage);
    Application application = spring.getBean(Application.class);
    Peers.createTable(stage, "uuid PRIMARY KEY", "");
    Map<Figure, Consumer<Payslip>> ways =
        Map.of(
            Figure.STARTER, payslip -> application.publish(List.of(payslip)),
            Figure.BY_HAND, insertInto("waybill.outbox", spring),
            Figure.BARE_TABLE, insertInto("outbox", spring));
    int measured = stage.options().events / 100 / PER_TURN * PER_TURN;
    stage.settle();
    microsEach(ways, measured);
    Map<Figure, Double> figures = microsEach(ways, measured);
    stage.expect(4L * measured, "SELECT count(*) FROM waybill.outbox");
    stage.expect(2L * measured, "SELECT count(*) FROM outbox");
    return figures;
  }

  private static Map<Figure, Double> microsEach(Map<Figure, Consumer<Payslip>> ways, int events) {
    Map<Figure, Double> micros = new EnumMap<>(Figure.class);
    for (List<Payslip> turn : Payslips.inChunks(events, PER_TURN)) {
      ways.forEach((figure, way) -> {
        var stopwatch = new Stopwatch();
        turn.forEach(way);
        micros.merge(figure, stopwatch.seconds() * 1e6 / events, Double::sum);
      });
    }
    return micros;
  }

  private static Consumer<Payslip> insertInto(String table, ApplicationContext spring) {
    TransactionTemplate transactions = spring.getBean(TransactionTemplate.class);
    JdbcTemplate jdbc = spring.getBean(JdbcTemplate.class);
    String sql =
        "INSERT INTO %s (id, aggregatetype, aggregateid, type, payload) VALUES (?, ?, ?, ?, ?)"
            .formatted(table);
    return payslip ->
        transactions.executeWithoutResult(_ -> {
          OutboxEvent event = Payslips.serialize(payslip);
          String payload = new String(requireNonNull(event.payload()), UTF_8);
          jdbc.update(sql, event.id(), event.aggregateType(), event.key(), event.type(), payload);
        });
  }
}

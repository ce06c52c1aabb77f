package dev.waybill.inbox;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;

/** Handlers that write a row per event, so that a loss, a repeat or a reordering shows. */
abstract class Ledger {
  static final String CONSUMER = "ledger";

  @Autowired JdbcTemplate jdbc;
  final AtomicInteger calls = new AtomicInteger();
  volatile Runnable beforeFirstCall = () -> {};
  volatile Consumer<Posted> afterWriting = _ -> {};

  void write(List<Posted> events) {
    if (calls.incrementAndGet() == 1) {
      beforeFirstCall.run();
    }
    jdbc.update(
        "INSERT INTO ledger (account, number) SELECT * FROM unnest(?::text[], ?::int[])",
        events.stream().map(Posted::account).toArray(String[]::new),
        events.stream().map(Posted::number).toArray(Integer[]::new));
    events.forEach(afterWriting);
  }

  void failOn(int number, Supplier<RuntimeException> failure) {
    afterWriting =
        event -> {
          if (event.number() == number) {
            throw failure.get();
          }
        };
  }

  void mend() {
    afterWriting = _ -> {};
  }

  static class OneByOne extends Ledger {
    @Handler(consumer = CONSUMER)
    void on(Posted event) {
      write(List.of(event));
    }
  }

  static class InLists extends Ledger {
    @Handler(consumer = CONSUMER)
    void on(List<Posted> events) {
      write(events);
    }
  }
}

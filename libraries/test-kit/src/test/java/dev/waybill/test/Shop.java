package dev.waybill.test;

import dev.waybill.events.Event;
import dev.waybill.inbox.Handler;
import dev.waybill.inbox.NotRetryableException;
import dev.waybill.outbox.Outbox;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.JdbcTemplate;

/** The application under test. A sale is booked in the database, and mailed outside it. */
@SpringBootConfiguration
@EnableAutoConfiguration
class Shop {
  @Event(name = "Sold", aggregate = "sale", key = "item")
  record Sold(String item) {}

  @Event(name = "Booked", version = 2, aggregate = "sale", key = "item")
  record Booked(String item) {}

  @Event(name = "Browsed")
  record Browsed(String item) {}

  final List<String> mails = new CopyOnWriteArrayList<>();
  private final JdbcTemplate jdbc;
  private final Outbox outbox;

  Shop(JdbcTemplate jdbc, Outbox outbox) {
    this.jdbc = jdbc;
    this.outbox = outbox;
    jdbc.execute("CREATE TABLE entry (item text)");
  }

  @Handler(consumer = "books")
  void on(Sold sold) {
    if (sold.item().equals("stolen")) {
      throw new NotRetryableException("not ours to sell");
    }
    jdbc.update("INSERT INTO entry VALUES (?)", sold.item());
    outbox.publish(new Booked(sold.item()));
  }

  @Handler(consumer = "mail")
  void on(Booked booked) {
    mails.add(booked.item());
  }

  List<String> entries() {
    return jdbc.queryForList("TABLE entry", String.class);
  }
}

package dev.waybill.outbox;

import static dev.waybill.outbox.JdbcApplication.publish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.events.Event;
import dev.waybill.events.EventCodec;
import dev.waybill.events.EventIds;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.outbox.shop.Noted;
import dev.waybill.servers.SharedServers;
import dev.waybill.spring.WaybillSchema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.flyway.autoconfigure.FlywayAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.dataformat.cbor.CBORMapper;

class OutboxAutoConfigurationTest {
  private static final Noted EVENT = new Noted("key", "note");

  private final ApplicationContextRunner application = JdbcApplication.create();

  @Test
  void theApplicationsFlywayStillMigratesItsEmptySchemaAfterOurs() {
    application
        .withConfiguration(AutoConfigurations.of(FlywayAutoConfiguration.class))
        .withPropertyValues("spring.flyway.locations=classpath:shop/migration")
        .run(context -> {
          assertThat(context).hasSingleBean(Flyway.class);
          var jdbc = new JdbcTemplate(context.getBean(DataSource.class));
          assertThat(
                  jdbc.queryForList(
                      "SELECT script FROM public.flyway_schema_history", String.class))
              .containsExactly("V1__shelf.sql");
          assertThat(jdbc.queryForObject("SELECT count(*) FROM public.shelf", Integer.class))
              .isZero();
          assertThat(publish(context, EVENT).notes()).containsExactly("note");
        });
  }

  @Test
  void aPoolOfOneConnectionIsEnough() {
    application
        .withPropertyValues(
            "spring.datasource.hikari.maximum-pool-size=1",
            "spring.datasource.hikari.auto-commit=false")
        .run(context -> assertThat(publish(context, EVENT).notes()).containsExactly("note"));
  }

  @Event(name = "Cached", external = false)
  record Cached(int id) {}

  @Test
  void anInternalEventReachesListenersOnly() {
    List<Object> heard = new ArrayList<>();
    application.run(context -> {
      context.addApplicationListener(ApplicationListener.forPayload(heard::add));
      assertThat(publish(context, new Cached(1)).rows()).isEmpty();
      assertThat(heard).containsExactly(new Cached(1));
    });
  }

  @Test
  void aDispatcherTakesTheTablesPlace() {
    List<OutgoingEvent> dispatched = new ArrayList<>();
    UUID id = UUID.randomUUID();
    application
        .withBean(EventDispatcher.class, () -> dispatched::addAll)
        .withBean(EventIds.class, () -> () -> id)
        .run(context -> {
          assertThat(publish(context, EVENT, new Cached(1)).rows()).isEmpty();
          var type = EventType.named("Noted", Noted.class).keyedBy("order", "key");
          assertThat(dispatched)
              .containsExactly(new OutgoingEvent(EVENT, id, type, "key", Map.of()));
        });
  }

  @Event(name = "Priced", aggregate = "order", key = "id")
  record Priced(int id, BigDecimal price) {}

  static final class Cbor implements EventSerializer {
    private final CBORMapper mapper = new CBORMapper();

    @Override
    public String contentType() {
      return "application/cbor";
    }

    @Override
    public boolean isText() {
      return false;
    }

    @Override
    public byte[] serialize(Object event) {
      return mapper.writeValueAsBytes(event);
    }

    @Override
    public <T> T deserialize(byte[] payload, Class<T> eventClass) {
      return mapper.readValue(payload, eventClass);
    }
  }

  @Test
  void aBinaryFormatSurvivesRowsAndBundlesAndOldJsonStaysReadable() {
    var event = new Priced(0, new BigDecimal("19.90"));
    application
        .withBean(Cbor.class)
        .run(context -> {
          EventCodec codec = context.getBean(EventCodec.class);
          publish(context, event);
          StoredEvents stored = publish(context, Collections.nCopies(30, event).toArray());
          assertThat(stored.rows()).hasSize(2);
          assertThat(stored.messages())
              .hasSize(31)
              .allSatisfy(
                  message -> assertThat(message.value()).isEqualTo(new Cbor().serialize(event)));
          assertThat(stored.headers())
              .allMatch(headers -> headers.get("content-type").equals("application/cbor"));
          assertThat(
                  codec.decode(
                      stored.messages().get(9).value(), stored.headers().get(9), Priced.class))
              .isEqualTo(event);
          byte[] json = new JsonEventSerializer().serialize(event);
          assertThat(codec.decode(json, Map.of("content-type", "application/json"), Priced.class))
              .isEqualTo(event);
        });
  }

  @Test
  void ofTwoDatabasesOnlyTheChosenOnesTransactionsWillDo() {
    var chosen = new DriverManagerDataSource(SharedServers.newDatabaseUrl());
    var other = new DriverManagerDataSource(SharedServers.newDatabaseUrl());
    application
        .withBean("chosen", DataSource.class, () -> chosen)
        .withBean("other", DataSource.class, () -> other)
        .withBean(
            "chosenManager", JdbcTransactionManager.class, () -> new JdbcTransactionManager(chosen))
        .withBean(
            "otherManager", JdbcTransactionManager.class, () -> new JdbcTransactionManager(other))
        .withBean(WaybillSchema.class, () -> WaybillSchema.migrate(chosen))
        .run(context -> {
          Outbox outbox = context.getBean(Outbox.class);
          var onChosen =
              new TransactionTemplate(
                  context.getBean("chosenManager", JdbcTransactionManager.class));
          var onOther =
              new TransactionTemplate(
                  context.getBean("otherManager", JdbcTransactionManager.class));
          Runnable publishOnOther = () -> onOther.executeWithoutResult(_ -> outbox.publish(EVENT));
          assertThatThrownBy(publishOnOther::run)
              .isInstanceOf(IllegalTransactionStateException.class);
          onChosen.executeWithoutResult(_ -> {
            assertThatThrownBy(publishOnOther::run)
                .isInstanceOf(IllegalTransactionStateException.class);
            outbox.publish(EVENT);
          });
          assertThat(new StoredEvents(chosen).notes()).containsExactly("note");
        });
  }

  @Test
  void settingsAreCheckedAtStartUp() {
    application
        .withPropertyValues("waybill.outbox.max-event-size=11MB")
        .run(context ->
            assertThat(context).getFailure().rootCause().hasMessageContaining("from 1KB to 10MB"));
    application
        .withBean(
            EventType.class,
            () -> EventType.named("N".repeat(240), Noted.class).keyedBy("order", "key"))
        .run(context ->
            assertThat(context).getFailure().rootCause().hasMessageContaining("Kafka refuses"));
  }
}

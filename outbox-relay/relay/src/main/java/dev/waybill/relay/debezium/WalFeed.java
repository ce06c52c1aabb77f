package dev.waybill.relay.debezium;

import dev.waybill.relay.Database;
import dev.waybill.relay.Installation;
import dev.waybill.relay.protocol.Change;
import dev.waybill.relay.protocol.Feed;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Debezium engine, reading the slot from where it was last confirmed. */
public final class WalFeed implements Feed {
  private static final Logger LOG = LoggerFactory.getLogger(WalFeed.class);
  private static final String SETTINGS = "/dev/waybill/connect/relay-connector.properties";
  private static final Map<String, String> CONNECTION_NAMES =
      Map.of("PGHOST", "hostname", "PGPORT", "port", "PGDBNAME", "dbname");

  private final Tap tap;
  private final DebeziumEngine<?> engine;

  /** An engine refuses to close while it starts. */
  private final CompletableFuture<Boolean> started = new CompletableFuture<>();

  private WalFeed(Properties settings, Tap tap) {
    this.tap = tap;
    this.engine =
        DebeziumEngine.create(Connect.class)
            .using(settings)
            .using(WalFeed.class.getClassLoader())
            .using(
                new DebeziumEngine.ConnectorCallback() {
                  @Override
                  public void pollingStarted() {
                    started.complete(true);
                  }
                })
            .using((_, message, error) -> {
              tap.queue().fail(error != null ? error : new IllegalStateException(message));
              started.complete(false);
            })
            .notifying(_ -> tap.queue().fail(new IllegalStateException("A change passed the tap")))
            .build();
  }

  public static WalFeed start(Database database, String slot, long lsn) {
    Tap tap = Tap.open(lsn);
    try {
      WalFeed feed = new WalFeed(settings(database, slot, tap.name()), tap);
      inBackground(feed.engine);
      return feed;
    } catch (RuntimeException e) {
      tap.close();
      throw e;
    }
  }

  private static Properties settings(Database database, String slot, String name) {
    Properties settings = new Properties();
    try (InputStream file = Objects.requireNonNull(WalFeed.class.getResourceAsStream(SETTINGS))) {
      settings.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    settings.put("database.user", System.getProperty("user.name"));
    database
        .settings()
        .forEach((key, value) ->
            settings.put("database." + CONNECTION_NAMES.getOrDefault(key, key), value));
    // Debezium reads any other form of bytea as hex, without an error.
    settings.put(
        "database.options", settings.getProperty("database.options", "") + " -c bytea_output=hex");
    settings.put("name", name);
    // Names the connector's MBeans, which must differ between the engines of one JVM.
    settings.put("topic.prefix", name);
    settings.put("connector.class", OutboxConnector.class.getName());
    settings.put("slot.name", slot);
    settings.put("publication.name", Installation.PUBLICATION);
    return settings;
  }

  @Override
  public @Nullable Change poll(Duration timeout) {
    return tap.queue().poll(timeout);
  }

  @Override
  public void confirm(long lsn) {
    tap.confirm(lsn);
  }

  /** Closes the replication connection from any thread. The next poll throws the cause. */
  public void abort(Exception cause) {
    tap.queue().fail(cause);
    tap.close();
  }

  /** Frees the slot at once. The engine winds down without holding up the next term. */
  @Override
  public void close() {
    tap.close();
    inBackground(() -> {
      try {
        if (started.join()) {
          engine.close();
        }
      } catch (IOException | IllegalStateException e) {
        LOG.debug("The engine had already stopped", e);
      }
    });
  }

  private static void inBackground(Runnable work) {
    Thread.ofPlatform().name("waybill-relay-engine").daemon().start(work);
  }
}

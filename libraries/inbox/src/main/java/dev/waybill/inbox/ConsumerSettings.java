package dev.waybill.inbox;

import dev.waybill.store.held.Backoff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.Environment;

/**
 * How one consumer runs.
 *
 * @param enabled Whether the consumer runs in this process.
 * @param groupPrefix Put before the consumer's name to give its Kafka group. Applications that
 *     share a cluster and a consumer name, but not a database, need different groups.
 * @param concurrency Threads in this process. Each takes a share of the partitions.
 * @param batchSize The most events in one transaction.
 * @param maxAttempts How often an event may fail on its own before it is parked.
 * @param backoff The delay between attempts.
 * @param notRetryable Exceptions that park an event at once, as thrown or as a cause.
 * @param outages Exceptions that make the consumer wait without using an attempt, as thrown or as a
 *     cause.
 * @param stallTimeout How long a transaction may go without a statement before PostgreSQL ends it,
 *     so that a frozen instance cannot keep its partitions.
 * @param skipTombstones Whether to pass over records that have no value, instead of parking them.
 */
record ConsumerSettings(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("") String groupPrefix,
    @DefaultValue("1") int concurrency,
    @DefaultValue("5000") int batchSize,
    @DefaultValue("10") int maxAttempts,
    @DefaultValue Delays backoff,
    @DefaultValue List<Class<?>> notRetryable,
    @DefaultValue List<Class<?>> outages,
    @DefaultValue("5m") Duration stallTimeout,
    @DefaultValue("false") boolean skipTombstones) {

  /** A batch also ends at about this size, uncompressed. */
  static final long BYTES_PER_BATCH = 8 << 20;

  /**
   * The delay between attempts.
   *
   * @param initial The delay after the first failure.
   * @param multiplier How much longer each delay is than the last. 1 gives a fixed delay.
   * @param max The longest delay.
   * @param jitter The share of each delay, from 0 to 1, that may be taken off at random.
   */
  record Delays(
      @DefaultValue("1s") Duration initial,
      @DefaultValue("2") double multiplier,
      @DefaultValue("5m") Duration max,
      @DefaultValue("0.2") double jitter) {

    Backoff toBackoff() {
      return new Backoff(initial, multiplier, max, jitter);
    }
  }

  ConsumerSettings {
    requirePositive("concurrency", concurrency);
    requirePositive("batch-size", batchSize);
    requirePositive("max-attempts", maxAttempts);
    requirePositive("stall-timeout", stallTimeout.toMillis());
    requireExceptions("not-retryable", notRetryable);
    requireExceptions("outages", outages);
    var _ = backoff.toBackoff();
  }

  /** The consumer's own settings, laid over the defaults one property at a time. */
  static ConsumerSettings of(String consumer, Environment environment) {
    var own = ConfigurationPropertyName.of("waybill.inbox.consumers." + consumer);
    var defaults = ConfigurationPropertyName.of("waybill.inbox.defaults");
    List<ConfigurationPropertySource> sources = new ArrayList<>();
    ConfigurationPropertySources.get(environment).forEach(sources::add);
    for (ConfigurationPropertySource source : List.copyOf(sources)) {
      sources.add(name ->
          own.isAncestorOf(name)
              ? source.getConfigurationProperty(
                  defaults.append(name.subName(own.getNumberOfElements())))
              : null);
    }
    return new Binder(sources, new PropertySourcesPlaceholdersResolver(environment))
        .bindOrCreate(own.toString(), ConsumerSettings.class);
  }

  static void requirePositive(String name, long value) {
    if (value < 1) {
      throw new IllegalArgumentException(name + " must be positive, but is " + value);
    }
  }

  private static void requireExceptions(String name, List<Class<?>> classes) {
    for (Class<?> listed : classes) {
      if (!Throwable.class.isAssignableFrom(listed)) {
        throw new IllegalArgumentException(
            name + " must list exceptions, but has " + listed.getName());
      }
    }
  }
}

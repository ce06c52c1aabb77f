package dev.waybill.server.cli;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.env.StandardEnvironment;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The options that say where things are. Each is a short name for a setting. */
final class Addresses {
  private static final String DATABASE_URL = "waybill.relay.database-url";
  private static final String KAFKA = "waybill.relay.kafka";

  @Option(
      names = "--database-url",
      paramLabel = "JDBC_URL",
      description =
          "The outbox's database. Also WAYBILL_RELAY_DATABASE_URL, which keeps a password out of"
              + " the process list.")
  @Nullable String databaseUrl;

  @Option(
      names = "--kafka",
      paramLabel = "HOSTS",
      description = "Bootstrap servers. Also WAYBILL_RELAY_KAFKA.")
  @Nullable String kafka;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Takes both from a running local stack.")
  @Nullable Path dataDir;

  @Option(
      names = "--inbox",
      paramLabel = "NAME=JDBC_URL",
      description = "A consumer that has a database of its own. Repeat it for each.")
  Map<String, String> inboxes = new LinkedHashMap<>();

  /**
   * All settings: these options, then the command line's, the environment's and those in files.
   *
   * @param defaultDataDir the local stack to use if none of them names a database
   */
  ConfigurableEnvironment settings(CommandSpec command, @Nullable Path defaultDataDir) {
    Map<String, Object> options = new HashMap<>();
    if (dataDir != null) {
      readStack(dataDir, options);
    }
    if (databaseUrl != null) {
      options.put(DATABASE_URL, databaseUrl);
    }
    if (kafka != null) {
      options.put(KAFKA, kafka);
    }
    inboxes.forEach((name, url) -> options.put("waybill.inboxes[" + name + "]", url));
    ConfigurableEnvironment environment = new StandardEnvironment();
    MutablePropertySources sources = environment.getPropertySources();
    sources.addFirst(
        new SimpleCommandLinePropertySource(Waybill.settings(command).toArray(String[]::new)));
    sources.addFirst(new MapPropertySource("options", options));
    sources.addLast(new MapPropertySource("client variables", clientVariables()));
    ConfigDataEnvironmentPostProcessor.applyTo(environment);
    if (!Systems.isSet(environment, DATABASE_URL)) {
      if (defaultDataDir == null || !Files.exists(defaultDataDir)) {
        throw new OperationException(
            "Say where the outbox is: --database-url and --kafka, or --data-dir.");
      }
      Map<String, Object> stack = new HashMap<>();
      readStack(defaultDataDir, stack);
      sources.addLast(new MapPropertySource("stack", stack));
    }
    if (!Systems.isSet(environment, KAFKA)) {
      throw new OperationException("Say where Kafka is: --kafka or WAYBILL_RELAY_KAFKA.");
    }
    return environment;
  }

  /**
   * Spring reads only KAFKAPROPERTIES in a variable's name, and would ignore the usual spelling.
   */
  private static Map<String, Object> clientVariables() {
    Map<String, Object> settings = new HashMap<>();
    System.getenv()
        .forEach((name, value) -> {
          if (name.matches("WAYBILL_RELAY_(KAFKA|JDBC)_PROPERTIES_.+")) {
            settings.put(
                name.toLowerCase(Locale.ROOT)
                    .replaceFirst("_properties", "-properties")
                    .replace('_', '.'),
                value);
          }
        });
    return settings;
  }

  private static void readStack(Path dataDir, Map<String, Object> settings) {
    Path file = dataDir.resolve("stack.json");
    if (!Files.isReadable(file)) {
      throw new OperationException(
          "Cannot read " + file + ". It is there while ./waybill up runs with that directory.");
    }
    JsonNode stack = JsonMapper.shared().readTree(file);
    settings.put(DATABASE_URL, stack.required("databaseUrl").asString());
    settings.put(KAFKA, stack.required("kafka").asString());
  }
}

package dev.waybill.payroll.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import dev.waybill.events.Event;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class EventSchemaTest {
  private static final Path CLASSES = Path.of("target/classes");
  private static final String FILE = "asyncapi.json";

  @Test
  void theDescriptionMatchesTheRecords() throws IOException, ClassNotFoundException {
    JsonMapper json = JsonMapper.shared();
    String described =
        json.writerWithDefaultPrettyPrinter().writeValueAsString(describe(events())) + "\n";
    Files.writeString(Path.of("target", FILE), described);

    assertThat(json.readTree(Files.readString(Path.of(FILE))))
        .as("if the change to the contract is meant, copy target/%s over %1$s", FILE)
        .isEqualTo(json.readTree(described));
  }

  private static ObjectNode describe(List<Class<?>> events) {
    ObjectNode api = JsonMapper.shared().createObjectNode().put("asyncapi", "3.0.0");
    api.putObject("info").put("title", "Waybill Payroll").put("version", "1");
    api.put("defaultContentType", "application/json");
    SchemaGenerator schemas = generator();
    for (Class<?> type : events) {
      Event event = type.getAnnotation(Event.class);
      ObjectNode channel =
          api.withObjectProperty("channels")
              .putObject(event.name())
              .put("address", "outbox.event." + event.name());
      channel
          .putObject("messages")
          .putObject(event.name())
          .put("summary", "Version " + event.version() + ", keyed by " + event.key())
          .set("payload", schemas.generateSchema(type));
      api.withObjectProperty("operations")
          .putObject(event.name())
          .put("action", type.getPackageName().endsWith(".input") ? "receive" : "send")
          .putObject("channel")
          .put("$ref", "#/channels/" + event.name());
    }
    return api;
  }

  private static SchemaGenerator generator() {
    SchemaGeneratorConfigBuilder config =
        new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_7, OptionPreset.PLAIN_JSON)
            .with(Option.INLINE_ALL_SCHEMAS)
            .without(Option.SCHEMA_VERSION_INDICATOR);
    config
        .forFields()
        .withNullableCheck(EventSchemaTest::nullable)
        .withRequiredCheck(field -> !nullable(field));
    config
        .forTypesInGeneral()
        .withCustomDefinitionProvider((type, context) ->
            type.getErasedType() == YearMonth.class
                ? new CustomDefinition(
                    context
                        .getGeneratorConfig()
                        .createObjectNode()
                        .put("type", "string")
                        .put("pattern", "^\\d{4}-\\d{2}$"))
                : null);
    return new SchemaGenerator(config.build());
  }

  private static boolean nullable(FieldScope field) {
    return field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  private static List<Class<?>> events() throws IOException, ClassNotFoundException {
    List<Class<?>> types = new ArrayList<>();
    try (Stream<Path> files = Files.walk(CLASSES)) {
      for (String file :
          files
              .map(path -> CLASSES.relativize(path).toString())
              .filter(name -> name.endsWith(".class"))
              .sorted()
              .toList()) {
        types.add(Class.forName(file.replace(".class", "").replace(File.separatorChar, '.')));
      }
    }
    return types.stream().filter(type -> type.isAnnotationPresent(Event.class)).toList();
  }
}

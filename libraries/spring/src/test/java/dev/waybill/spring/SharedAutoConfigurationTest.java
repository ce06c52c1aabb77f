package dev.waybill.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.events.EventCodec;
import dev.waybill.events.EventSerializer;
import dev.waybill.events.EventType;
import dev.waybill.events.EventTypes;
import dev.waybill.events.JsonEventSerializer;
import dev.waybill.events.Topics;
import dev.waybill.events.Upcaster;
import dev.waybill.servers.Ports;
import dev.waybill.spring.clashing.Clash;
import dev.waybill.spring.foreign.Shipped;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.json.JsonMapper;

class SharedAutoConfigurationTest {
  private final ApplicationContextRunner application =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  EventsAutoConfiguration.class,
                  SchemaAutoConfiguration.class,
                  TopicsAutoConfiguration.class));

  @Test
  void startsWithoutADatabase() {
    application.run(context -> {
      assertThat(context).doesNotHaveBean(WaybillSchema.class);
      assertThat(context.getBean(Topics.class)).isEqualTo(Topics.DEFAULT);
    });
  }

  @Test
  void routesKeepTheCaseOfEventNames() {
    application
        .withPropertyValues("waybill.topics.prefix=shop.", "waybill.topics.routes.OrderPaid=orders")
        .run(context ->
            assertThat(context.getBean(Topics.class))
                .isEqualTo(new Topics("shop.", Map.of("OrderPaid", "orders"))));
  }

  @Test
  void mapsAPackage() {
    application
        .withPropertyValues("waybill.events.mapped-packages=" + Shipped.class.getPackageName())
        .run(context ->
            assertThat(context.getBean(EventTypes.class).all())
                .extracting(EventType::name)
                .contains("Shipped"));
  }

  @Test
  void usesTableAndUpcasterBeans() {
    application
        .withBean(EventType.class, () -> EventType.named("Sent", Shipped.class).atVersion(2))
        .withBean(
            Upcaster.class, () -> Upcaster.json("Sent", 1, json -> json.put("parcel", "none")))
        .run(context ->
            assertThat(
                    context
                        .getBean(EventCodec.class)
                        .decode("{}".getBytes(UTF_8), Map.of(), Shipped.class))
                .isEqualTo(new Shipped("none")));
  }

  @Test
  void eachBeanCanBeReplaced() {
    var types = new EventTypes();
    var serializer = new JsonEventSerializer();
    application
        .withBean("own1", EventTypes.class, () -> types)
        .withBean("own2", EventSerializer.class, () -> serializer)
        .withBean("own3", EventCodec.class, () -> new EventCodec(types, serializer, List.of()))
        .withBean("own4", Topics.class, () -> Topics.DEFAULT)
        .withBean("own5", WaybillSchema.class, () -> WaybillSchema.existing(refusing()))
        .withBean(DataSource.class, SharedAutoConfigurationTest::refusing)
        .run(context ->
            assertThat(context.getBeanDefinitionNames())
                .noneMatch(name -> name.matches("waybill[A-Z].*")));
  }

  @Test
  void migrationCanBeLeftToTheRelay() {
    var withDatabase =
        application.withBean(DataSource.class, SharedAutoConfigurationTest::refusing);
    assertExplained(withDatabase, "waybill.schema.migrate=false");
    withDatabase
        .withPropertyValues("waybill.schema.migrate=false")
        .run(context -> assertThat(context).hasSingleBean(WaybillSchema.class));
  }

  record NeedsSchema(WaybillSchema schema) {}

  @Test
  void eachMistakeStopsTheStartAndIsExplained() {
    assertExplained(application.withUserConfiguration(Clash.class), "claimed by both");
    assertExplained(
        application.withPropertyValues("waybill.events.packages=" + Clash.class.getPackageName()),
        "claimed by both");
    assertExplained(
        application.withPropertyValues("waybill.events.mapped-packages=no.such"), "holds no class");
    assertExplained(
        application.withPropertyValues("waybill.topics.prefix=a b"), "The topic prefix 'a b'");
    assertExplained(
        application.withPropertyValues("waybill.topics.routes.Paid=a/b"), "The route of Paid");
    assertExplained(application.withBean(NeedsSchema.class), "spring.datasource.url");
  }

  @Test
  void aMisspeltSettingStopsTheStart() {
    for (String setting : List.of("topics.prefx", "events.package", "schema.migrat")) {
      application
          .withPropertyValues("waybill." + setting + "=x")
          .run(context ->
              assertThat(context).getFailure().rootCause().hasMessageContaining(setting));
    }
  }

  @Test
  void eachSettingIsDescribedToIdes() throws IOException {
    var metadata = new ClassPathResource("META-INF/spring-configuration-metadata.json");
    assertThat(
            JsonMapper.shared()
                .readTree(metadata.getContentAsByteArray())
                .get("properties")
                .values())
        .hasSize(5)
        .allMatch(property -> property.has("description"));
  }

  private static void assertExplained(ApplicationContextRunner runner, String words) {
    runner.run(context -> {
      var analysis = new StartupFailureAnalyzer().analyze(context.getStartupFailure());
      assertThat(analysis.getDescription() + analysis.getAction()).contains(words);
    });
  }

  private static DataSource refusing() {
    var dataSource = new PGSimpleDataSource();
    dataSource.setURL("jdbc:postgresql://127.0.0.1:" + Ports.free() + "/none");
    return dataSource;
  }
}

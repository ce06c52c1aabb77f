package dev.waybill.consumers;

import static dev.waybill.consumers.Running.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.SharedServers;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class SwitchTest {

  @Test
  void aConsumerThatIsSwitchedOffHasNoSchemaSubscriptionPagesOrApi() {
    try (var app =
        Running.start(
            SharedServers.newDatabaseUrl(),
            "--waybill.inbox.defaults.group-prefix=elsewhere-",
            "--waybill.topics.prefix=elsewhere.",
            "--waybill.inbox.consumers.tax.enabled=false",
            "--waybill.inbox.consumers.finance.enabled=false",
            "--waybill.inbox.consumers.attendance.enabled=false",
            "--waybill.inbox.consumers.analytics.enabled=false")) {
      JdbcClient database = app.getBean(JdbcClient.class);
      Visitor browser = Running.visitor(app, "approver").signIn();

      assertThat(
              database
                  .sql("SELECT schemaname FROM pg_tables WHERE tablename = 'flyway_schema_history'")
                  .query(String.class)
                  .list())
          .containsExactly("notification");
      soon()
          .untilAsserted(() ->
              assertThat(
                      database
                          .sql("SELECT consumer FROM waybill.subscription")
                          .query(String.class)
                          .list())
                  .containsExactly("notification"));
      assertThat(browser.page("/").select("nav a").eachText()).containsExactly("Notification");
      assertThat(browser.get("/tax").statusCode()).isEqualTo(404);
      assertThat(browser.get("/api/tax/months").statusCode()).isEqualTo(404);
      assertThat(browser.page("/notification").text())
          .contains("No mail server is set", "No payslips");
    }
  }
}

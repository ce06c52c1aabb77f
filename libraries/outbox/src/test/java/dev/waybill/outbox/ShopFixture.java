package dev.waybill.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.outbox.shop.Listeners;
import dev.waybill.outbox.shop.Noted;
import dev.waybill.outbox.shop.Shop;
import dev.waybill.servers.SharedServers;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.test.context.TestPropertySource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A running application with an empty outbox. It uses JPA unless a subclass turns that off. */
@SpringBootTest(classes = Shop.class)
@TestPropertySource(
    properties = {
      "spring.flyway.enabled=false",
      "spring.jpa.hibernate.ddl-auto=create-only",
      "spring.jpa.properties.hibernate.jdbc.batch_size=50"
    })
abstract class ShopFixture {
  static final String WITHOUT_JPA =
      "spring.autoconfigure.exclude=org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration,"
          + "org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration";

  @Autowired Outbox outbox;
  @Autowired Listeners listeners;
  @Autowired JdbcTemplate jdbc;
  @Autowired DataSource dataSource;
  @Autowired PlatformTransactionManager manager;
  StoredEvents stored;

  @DynamicPropertySource
  static void database(DynamicPropertyRegistry properties) {
    String url = SharedServers.newDatabaseUrl();
    properties.add("spring.datasource.url", () -> url);
  }

  @BeforeEach
  void emptyOutbox() {
    jdbc.update("DELETE FROM waybill.outbox");
    listeners.reset();
    stored = new StoredEvents(dataSource);
  }

  @AfterEach
  void nothingStaysBoundToTheThread() {
    assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
  }

  void publish(String note) {
    outbox.publish(new Noted("key", note));
  }

  void commit(Runnable work) {
    transaction(TransactionDefinition.PROPAGATION_REQUIRED).executeWithoutResult(_ -> work.run());
  }

  void rollBack(Runnable work) {
    rollBack(TransactionDefinition.PROPAGATION_REQUIRED, work);
  }

  void rollBack(int propagation, Runnable work) {
    transaction(propagation)
        .executeWithoutResult(status -> {
          work.run();
          status.setRollbackOnly();
        });
  }

  void commitSeparately(Runnable work) {
    transaction(TransactionDefinition.PROPAGATION_REQUIRES_NEW)
        .executeWithoutResult(_ -> work.run());
  }

  void readOnly(Runnable work) {
    var template = new TransactionTemplate(manager);
    template.setReadOnly(true);
    template.executeWithoutResult(_ -> work.run());
  }

  TransactionTemplate transaction(int propagation) {
    var template = new TransactionTemplate(manager);
    template.setPropagationBehavior(propagation);
    return template;
  }

  static void beforeCommit(Runnable work) {
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void beforeCommit(boolean readOnly) {
            work.run();
          }
        });
  }

  static void afterCommit(Runnable work) {
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            work.run();
          }
        });
  }
}

package dev.waybill.inbox;

import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The database that handlers write to, which also holds the inbox's tables. Define this bean if the
 * application has several data sources or transaction managers.
 */
public final class InboxDatabase {
  private final DataSource dataSource;
  private final PlatformTransactionManager transactionManager;
  private final JdbcTemplate jdbc;

  public InboxDatabase(DataSource dataSource, PlatformTransactionManager transactionManager) {
    this.dataSource = dataSource;
    this.transactionManager = transactionManager;
    this.jdbc = new JdbcTemplate(dataSource);
  }

  DataSource dataSource() {
    return dataSource;
  }

  JdbcTemplate jdbc() {
    return jdbc;
  }

  TransactionTemplate transaction() {
    return new TransactionTemplate(transactionManager);
  }

  TransactionTemplate handlerTransaction(String consumer) {
    var template = transaction();
    template.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    template.setName("waybill-inbox:" + consumer);
    return template;
  }

  /** Otherwise an event would be marked as processed whether or not its handler commits. */
  void requireSharedTransactions() {
    transaction()
        .executeWithoutResult(
            status -> {
              if (!TransactionSynchronizationManager.hasResource(dataSource)) {
                throw new InboxSetupException(
                    "%s does not manage transactions on the inbox's DataSource."
                        .formatted(transactionManager.getClass().getName()),
                    "Define an InboxDatabase bean with the DataSource that the handlers write to"
                        + " and its JDBC or JPA transaction manager.");
              }
            });
  }
}

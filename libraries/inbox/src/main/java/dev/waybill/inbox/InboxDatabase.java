package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import dev.waybill.spring.WaybillSchema;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The database that handlers write to, which also holds the inbox's tables. Define this bean if the
 * application has several transaction managers.
 */
public final class InboxDatabase {
  private final DataSource dataSource;
  private final PlatformTransactionManager transactionManager;
  private final JdbcTemplate jdbc;

  public InboxDatabase(WaybillSchema schema, PlatformTransactionManager transactionManager) {
    this.dataSource = schema.dataSource();
    this.transactionManager = transactionManager;
    this.jdbc = new JdbcTemplate(dataSource);
  }

  boolean isManagedBy(Object manager) {
    return transactionManager.equals(manager);
  }

  JdbcTemplate jdbc() {
    return jdbc;
  }

  /** Lends the current transaction's connection to the store's plain JDBC. */
  <T> T query(ConnectionCallback<T> work) {
    return requireNonNull(jdbc.execute(work));
  }

  TransactionTemplate transaction() {
    return new TransactionTemplate(transactionManager);
  }

  TransactionTemplate handlerTransaction(String consumer) {
    var template = transaction();
    template.setName("waybill-inbox:" + consumer);
    return template;
  }

  /** Otherwise an event would be marked as processed whether or not its handler commits. */
  void requireSharedTransactions() {
    transaction()
        .executeWithoutResult(_ -> {
          if (!TransactionSynchronizationManager.hasResource(dataSource)) {
            throw new InboxSetupException(
                "%s does not manage transactions on the inbox's DataSource."
                    .formatted(transactionManager.getClass().getName()),
                "Define an InboxDatabase bean with the JDBC or JPA transaction manager of the"
                    + " DataSource that the handlers write to.");
          }
        });
  }
}

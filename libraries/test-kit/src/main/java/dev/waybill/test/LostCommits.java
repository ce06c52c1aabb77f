package dev.waybill.test;

import dev.waybill.inbox.OutageException;
import dev.waybill.spring.WaybillSchema;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/** Rolls back, as a crash would, each transaction in which a consumer first handles an event. */
final class LostCommits implements TransactionExecutionListener {
  private static final String HANDLER_TRANSACTION = "waybill-inbox:";

  // now() is the time at which this transaction began, and so marks the rows that it wrote.
  private static final String HANDLED_HERE =
      "SELECT consumer || ' ' || event_id FROM waybill.processed_event WHERE consumer = ? AND"
          + " processed_at = now()";

  private final ObjectProvider<WaybillSchema> schema;
  private final Set<String> lostOnce = ConcurrentHashMap.newKeySet();

  LostCommits(ObjectProvider<WaybillSchema> schema) {
    this.schema = schema;
  }

  @Override
  public void beforeCommit(TransactionExecution transaction) {
    String name = transaction.getTransactionName();
    if (!name.startsWith(HANDLER_TRANSACTION)) {
      return;
    }
    List<String> handled =
        new JdbcTemplate(schema.getObject().dataSource())
            .query(
                HANDLED_HERE,
                (row, _) -> row.getString(1),
                name.substring(HANDLER_TRANSACTION.length()));
    if (lostOnce.addAll(handled)) {
      throw new OutageException("A crash before the commit, staged by @WaybillTest", null);
    }
  }
}

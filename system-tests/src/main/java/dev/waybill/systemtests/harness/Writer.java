package dev.waybill.systemtests.harness;

import static dev.waybill.systemtests.harness.PlainRows.OUTBOX;

import dev.waybill.store.OutboxTable;
import dev.waybill.store.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;

/** The ways in which a transaction can write events. The caller commits. */
public enum Writer {
  INSERT {
    @Override
    public void write(Connection connection, Ledger ledger, Keys keys) throws SQLException {
      OUTBOX.insert(connection, ledger.raise(connection, keys, 1));
    }
  },
  /** Its rows share one LSN. */
  COPY {
    @Override
    public void write(Connection connection, Ledger ledger, Keys keys) throws SQLException {
      OUTBOX.copy(connection, ledger.raise(connection, keys, 8));
    }
  },
  BUNDLE {
    @Override
    public void write(Connection connection, Ledger ledger, Keys keys) throws SQLException {
      OutboxTable.append(connection, ledger.raise(connection, keys, 20));
    }
  },
  /** Keeps one subtransaction and takes back another. */
  SAVEPOINTS {
    @Override
    public void write(Connection connection, Ledger ledger, Keys keys) throws SQLException {
      INSERT.write(connection, ledger, keys);
      Savepoint undone = connection.setSavepoint();
      writeDoomed(connection, ledger, keys);
      connection.rollback(undone);
      Savepoint kept = connection.setSavepoint();
      COPY.write(connection, ledger, keys);
      connection.releaseSavepoint(kept);
      INSERT.write(connection, ledger, keys);
    }
  },
  ROLLBACK {
    @Override
    public void write(Connection connection, Ledger ledger, Keys keys) throws SQLException {
      writeDoomed(connection, ledger, keys);
      connection.rollback();
    }
  },
  /** Rows and a bundle, among another program's logical messages. */
  MIXED {
    @Override
    public void write(Connection connection, Ledger ledger, Keys keys) throws SQLException {
      INSERT.write(connection, ledger, keys);
      Sql.execute(connection, "SELECT pg_logical_emit_message(true, 'other', 'inside')");
      BUNDLE.write(connection, ledger, keys);
      Sql.execute(connection, "SELECT pg_logical_emit_message(false, 'other', 'outside')");
      INSERT.write(connection, ledger, keys);
    }
  };

  public abstract void write(Connection connection, Ledger ledger, Keys keys) throws SQLException;

  private static void writeDoomed(Connection connection, Ledger ledger, Keys keys)
      throws SQLException {
    OUTBOX.insert(connection, ledger.doomed(keys, 2));
    OutboxTable.append(connection, ledger.doomed(keys, 20));
  }
}

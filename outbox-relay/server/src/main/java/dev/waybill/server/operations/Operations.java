package dev.waybill.server.operations;

import dev.waybill.server.access.OperationException;
import dev.waybill.server.access.Systems;
import dev.waybill.server.audit.Selection;
import dev.waybill.server.audit.Trace;
import dev.waybill.server.audit.Verification;
import dev.waybill.server.doctor.Checkup;
import dev.waybill.server.doctor.SetupSql;
import dev.waybill.server.remedy.Actions;
import dev.waybill.server.remedy.Done;
import dev.waybill.server.remedy.Parked;
import dev.waybill.server.remedy.Replay;
import dev.waybill.server.remedy.Replayer;
import dev.waybill.server.remedy.Requests;
import dev.waybill.server.remedy.Resumption;
import dev.waybill.server.remedy.Retirement;
import dev.waybill.server.status.Status;
import dev.waybill.server.status.StatusReader;
import dev.waybill.store.Migrations;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the commands and the console can do. Each method blocks, and throws {@link
 * OperationException} if it has no answer.
 */
public final class Operations {
  private final Systems systems;

  /** The console shares its heap with the relay, so scans of the outbox take turns. */
  private final Semaphore scanning = new Semaphore(1);

  public Operations(Systems systems) {
    this.systems = systems;
  }

  public Status status() {
    return attempt(() -> StatusReader.read(systems));
  }

  public Checkup doctor() {
    return attempt(() -> Checkup.of(systems));
  }

  public Done setupSql(@Nullable String role) {
    return attempt(() -> new Done(SetupSql.of(systems, role)));
  }

  public Done migrate() {
    return attempt(() -> {
      Migrations.migrate(systems.dataSource());
      return new Done("The schema waybill is up to date.");
    });
  }

  public Verification verify(Selection selection, int limit) {
    return scan(() -> Verification.of(systems, selection, limit));
  }

  public Trace trace(Selection selection, boolean withPayload) {
    return scan(() -> Trace.of(systems, selection, withPayload));
  }

  public Parked parked(int limit) {
    return attempt(() -> Parked.list(systems, limit));
  }

  public Parked showParked(UUID id, boolean withPayload) {
    return attempt(() -> Parked.show(systems, id, withPayload));
  }

  public Done retry(@Nullable UUID id, @Nullable String owner, String actor) {
    return attempt(() -> Requests.retry(systems, id, owner, actor));
  }

  public Done discard(UUID id, @Nullable String owner, String reason, String actor) {
    return attempt(() -> Requests.discard(systems, id, owner, reason, actor));
  }

  public Replay replay(Replay.Request request, String actor) {
    return scan(() -> Replayer.replay(systems, request, actor));
  }

  public Done resumeRelay(Resumption.From from, String actor) {
    return attempt(() -> Resumption.relay(systems, from, actor));
  }

  public Done resumeConsumer(String consumer, String actor) {
    return attempt(() -> Resumption.consumer(systems, consumer, actor));
  }

  public Done retire(boolean force, String actor) {
    return attempt(() -> Retirement.retire(systems, force, actor));
  }

  public Actions actions(int limit) {
    return attempt(() -> Actions.of(systems, limit));
  }

  private <T> T scan(Callable<T> operation) {
    if (!scanning.tryAcquire()) {
      throw new OperationException("Another verify, trace or replay is running. Try again soon.");
    }
    try {
      return attempt(operation);
    } finally {
      scanning.release();
    }
  }

  private static <T> T attempt(Callable<T> operation) {
    try {
      return operation.call();
    } catch (SQLException e) {
      if ("42P01".equals(e.getSQLState())) {
        throw new OperationException(
            "This database lacks Waybill's tables. Start the relay, or run migrate", e);
      }
      throw new OperationException("PostgreSQL", e);
    } catch (Exception e) {
      throw new OperationException(OperationException.describe(e));
    }
  }
}

package dev.waybill.relay.protocol;

import dev.waybill.store.OutboxRow;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Carries changes from a reader's thread to the leader's, bounded in bytes. */
public final class ChangeQueue {
  private static final int CAPACITY = 8 * 1024 * 1024;

  /** Far above a change's size, since each garbage collection copies all the objects that wait. */
  private static final int OVERHEAD = 2500;

  private final BlockingQueue<Change> changes = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(CAPACITY);
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** Blocks while the queue is full, and throws once it has failed or closed. */
  public void put(Change change) throws InterruptedException {
    room.acquire(weigh(change));
    throwIfFailed();
    changes.add(change);
  }

  public @Nullable Change poll(Duration timeout) {
    try {
      Change change = changes.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
      throwIfFailed();
      if (change != null) {
        room.release(weigh(change));
      }
      return change;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The relay is stopping", e);
    }
  }

  public void fail(Throwable cause) {
    if (failure.compareAndSet(null, cause)) {
      changes.clear();
      room.release(CAPACITY);
    }
  }

  public void close() {
    fail(new IllegalStateException("The term has ended"));
  }

  public boolean isOpen() {
    return failure.get() == null;
  }

  private void throwIfFailed() {
    Throwable cause = failure.get();
    if (cause != null) {
      throw new IllegalStateException("Reading the outbox failed", cause);
    }
  }

  private static int weigh(Change change) {
    if (!(change instanceof Change.Row added)) {
      return OVERHEAD;
    }
    OutboxRow row = added.row();
    return Math.min(
        CAPACITY,
        OVERHEAD
            + (row.payload() == null ? 0 : 2 * row.payload().length())
            + (row.payloadBinary() == null ? 0 : row.payloadBinary().length)
            + (row.headers() == null ? 0 : row.headers().length())
            + row.aggregateType().length()
            + row.aggregateId().length()
            + row.type().length());
  }
}

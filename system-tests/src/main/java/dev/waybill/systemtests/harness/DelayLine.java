package dev.waybill.systemtests.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.function.Failable;

/** Passes bytes on a fixed time after they were written, with many writes under way at once. */
final class DelayLine extends OutputStream {
  private static final int WRITES_UNDER_WAY = 256;

  private final Socket to;
  private final Duration delay;
  private final Semaphore room = new Semaphore(WRITES_UNDER_WAY);
  private final ExecutorService sender = Executors.newSingleThreadExecutor();

  DelayLine(Socket to, Duration delay) {
    this.to = to;
    this.delay = delay;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    long due = System.nanoTime() + delay.toNanos();
    byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
    room.acquireUninterruptibly();
    sender.execute(() -> send(copy, due));
  }

  /** Waits for what is under way. */
  @Override
  public void close() {
    room.acquireUninterruptibly(WRITES_UNDER_WAY);
    sender.shutdown();
  }

  private void send(byte[] bytes, long due) {
    while (due - System.nanoTime() > 0) {
      LockSupport.parkNanos(due - System.nanoTime());
    }
    try {
      to.getOutputStream().write(bytes);
    } catch (IOException gone) {
      // Ends the read in the other direction, and with it the connection.
      Failable.run(to::close);
    } finally {
      room.release();
    }
  }
}

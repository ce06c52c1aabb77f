package dev.waybill.relay.kafka;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/** Waits for the admin client, whose calls all time out by themselves. */
final class Futures {
  private Futures() {}

  static void pause(Duration duration) {
    try {
      TimeUnit.NANOSECONDS.sleep(duration.toNanos());
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  static <T> T await(Future<T> future, Runnable whileWaiting) {
    while (true) {
      try {
        return future.get(500, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillWaiting) {
        whileWaiting.run();
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof KafkaException kafka ? kafka : new KafkaException(e);
      }
    }
  }
}

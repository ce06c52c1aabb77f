package dev.waybill.servers;

import java.util.concurrent.Callable;

/** Nothing can be done about a server that will not start, so callers get unchecked exceptions. */
final class Unchecked {
  interface Action {
    void run() throws Exception;
  }

  private Unchecked() {}

  static <T> T get(Callable<T> callable) {
    try {
      return callable.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted", e);
    } catch (Exception e) {
      throw new IllegalStateException(e.toString(), e);
    }
  }

  static void run(Action action) {
    get(() -> {
      action.run();
      return true;
    });
  }
}

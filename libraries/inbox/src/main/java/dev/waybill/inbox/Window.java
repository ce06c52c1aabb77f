package dev.waybill.inbox;

/**
 * How many events the next transaction takes. After a failure it closes in on the culprit until
 * that fails alone, and with each success it doubles again.
 */
final class Window {
  private final int max;
  private int size;
  private int sizeAtSuspects;

  Window(int max) {
    this.max = max;
    this.size = max;
  }

  int size() {
    return size;
  }

  void succeeded(int events) {
    size = sizeAtSuspects > 0 ? sizeAtSuspects : (int) Math.min(max, Math.max(size, 2L * events));
    sizeAtSuspects = 0;
  }

  /** The culprit is among the suspects, which came after some innocent events. */
  void failed(int innocent, int suspects) {
    int half = Math.max(1, suspects / 2);
    size = innocent > 0 ? innocent : half;
    sizeAtSuspects = innocent > 0 ? half : 0;
  }

  void close() {
    failed(0, 1);
  }
}

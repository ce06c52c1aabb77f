package dev.waybill.relay.postgres;

/** Threads that end with their connection, and must not keep a JVM alive until then. */
final class Daemons {
  private Daemons() {}

  static Thread create(String job, Runnable work) {
    return Thread.ofPlatform().name("waybill-relay-" + job).daemon().unstarted(work);
  }

  static void start(String job, Runnable work) {
    create(job, work).start();
  }
}

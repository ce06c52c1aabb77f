package dev.waybill.systemtests.harness;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.lang3.function.Failable;

/** Closes what it was given, last first. */
public class Closer implements AutoCloseable {
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();

  public final <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  @Override
  public final void close() {
    while (!owned.isEmpty()) {
      Failable.run(owned.pop()::close);
    }
  }
}

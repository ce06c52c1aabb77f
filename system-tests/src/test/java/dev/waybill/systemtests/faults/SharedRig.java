package dev.waybill.systemtests.faults;

import dev.waybill.servers.SharedServers;
import dev.waybill.systemtests.harness.Rig;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.opentest4j.TestAbortedException;

/**
 * Gives tests a rig with one healthy relay on default settings. They share it, so one process lives
 * through all their faults; after a failure, the next test gets a new one.
 */
final class SharedRig extends TypeBasedParameterResolver<Rig> implements AfterEachCallback {
  private static int started;

  @Override
  public Rig resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Rig rig = store(context).computeIfAbsent(Rig.class, _ -> start(), Rig.class);
    System.out.println(context.getDisplayName() + " logs to " + rig.dir());
    rig.relay().awaitUp();
    return rig;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (context
            .getExecutionException()
            .filter(e -> !(e instanceof TestAbortedException))
            .isPresent()
        && store(context).remove(Rig.class) instanceof Rig spoiled) {
      spoiled.close();
    }
  }

  /** A rig that the caller has to itself, with no relay yet. */
  static Rig apart(String name) {
    return new Rig(name, SharedServers.kafka().bootstrapServers());
  }

  private static Rig start() {
    Rig rig = apart("Shared" + ++started);
    rig.startRelay();
    rig.assertPromisesKept();
    return rig;
  }

  private static Store store(ExtensionContext context) {
    return context.getRoot().getStore(Namespace.create(SharedRig.class));
  }
}

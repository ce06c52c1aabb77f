package dev.waybill.systemtests.harness;

import java.nio.file.Path;
import org.apache.commons.lang3.function.Failable;

/** The source tree that this code was built in, where the other modules' programs are. */
public final class Checkout {
  private Checkout() {}

  public static Path resolve(String path) {
    Path jarOrClasses =
        Failable.get(() ->
            Path.of(Checkout.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    return jarOrClasses.resolve("../../..").resolve(path).normalize();
  }
}

package dev.waybill.server;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the programs that some tests need, and skips the test if one is not installed. */
final class Programs {
  private Programs() {}

  static File onPath(String... names) {
    Optional<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .flatMap(dir -> Stream.of(names).map(name -> new File(dir, name)))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(found.isPresent(), names[0] + " is not on the PATH");
    return found.orElseThrow();
  }
}

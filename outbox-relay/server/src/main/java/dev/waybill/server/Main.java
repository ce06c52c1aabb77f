package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.server.cli.Waybill;
import java.io.OutputStream;
import java.io.PrintWriter;

/** Starts the relay, or runs one command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    int exitCode = Waybill.run(arguments, writer(System.out), writer(System.err));
    if (exitCode != Waybill.KEEP_RUNNING) {
      System.exit(exitCode);
    }
  }

  private static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }
}

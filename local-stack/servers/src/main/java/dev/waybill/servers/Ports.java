package dev.waybill.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Finds ports for servers to listen on. */
public final class Ports {
  public static final String LOOPBACK = "127.0.0.1";

  // Below the kernel's ephemeral range, where any outgoing connection could take the port of a
  // server that is still starting, or restarting.
  private static final int FIRST = 15_000;
  private static final int LAST = 32_000;
  private static final Set<Integer> handedOut = ConcurrentHashMap.newKeySet();

  private Ports() {}

  /** A free loopback port that this JVM has not handed out before. */
  public static int free() {
    return ThreadLocalRandom.current()
        .ints(1_000, FIRST, LAST)
        .filter(port -> isFree(port) && handedOut.add(port))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Cannot listen on any port of " + LOOPBACK));
  }

  /** The port noted in the file if it is still free; otherwise a new one, which is noted there. */
  public static int remembered(Path file) {
    return Unchecked.get(() -> {
      String noted = Files.exists(file) ? Files.readString(file).strip() : "";
      if (noted.matches("\\d+") && isFree(Integer.parseInt(noted))) {
        handedOut.add(Integer.valueOf(noted));
        return Integer.valueOf(noted);
      }
      int port = free();
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.writeString(file, port + "\n");
      return port;
    });
  }

  private static boolean isFree(int port) {
    try (var socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}

package dev.waybill.launcher;

import dev.waybill.servers.PrivateFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/** An SMTP server that delivers nothing, and saves each mail as a file. */
final class MailServer implements AutoCloseable {
  private static final int TRY_AGAIN_LATER = 451;

  private final SMTPServer server;

  MailServer(Path dir, int port) throws IOException {
    PrivateFiles.directory(dir);
    server =
        SMTPServer.port(port)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .insertReceivedHeaders(false)
            .messageHandler((_, _, _, mail) -> save(dir, mail))
            .build();
    server.start();
  }

  @Override
  public void close() {
    server.stop();
  }

  private static void save(Path dir, byte[] mail) throws RejectException {
    try {
      Files.write(dir.resolve(System.currentTimeMillis() + "-" + UUID.randomUUID() + ".eml"), mail);
    } catch (IOException e) {
      throw new RejectException(TRY_AGAIN_LATER, "Cannot save the mail: " + e);
    }
  }
}

package dev.waybill.consumers;

import dev.waybill.servers.Ports;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/** A real SMTP server on loopback that can be stopped, and told what to refuse. */
final class MailServer {
  /** In place of a reply code: hang up. */
  static final int HANG_UP = -1;

  record Received(String recipient, MimeMessage message) {}

  /** Reply codes by sender's or recipient's address. */
  final Map<String, Integer> refusals = new ConcurrentHashMap<>();

  /** Recipients whose next mail is kept, but never acknowledged. */
  final Set<String> unacknowledged = ConcurrentHashMap.newKeySet();

  private final List<Received> received = new CopyOnWriteArrayList<>();
  private final int port = Ports.free();
  private SMTPServer server;

  MailServer() {
    start();
  }

  int port() {
    return port;
  }

  void start() {
    server =
        SMTPServer.port(port)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .insertReceivedHeaders(false)
            .messageHandlerFactory(_ -> new Conversation())
            .build();
    server.start();
  }

  void stop() {
    server.stop();
  }

  List<MimeMessage> mailTo(String recipient) {
    return received.stream()
        .filter(mail -> mail.recipient().equals(recipient))
        .map(Received::message)
        .toList();
  }

  private final class Conversation implements MessageHandler {
    private final List<String> recipients = new ArrayList<>();

    @Override
    public void from(String sender) throws RejectException {
      refuseIfAsked(sender);
    }

    @Override
    public void recipient(String recipient) throws RejectException {
      refuseIfAsked(recipient);
      recipients.add(recipient);
    }

    @Override
    public String data(InputStream data) throws RejectException, IOException {
      try {
        var message = new MimeMessage(null, new ByteArrayInputStream(data.readAllBytes()));
        recipients.forEach(recipient -> received.add(new Received(recipient, message)));
      } catch (MessagingException unreadable) {
        throw new IOException(unreadable);
      }
      if (unacknowledged.removeAll(recipients)) {
        throw new IOException("hanging up before the reply");
      }
      return null;
    }

    @Override
    public void done() {}

    private void refuseIfAsked(String address) throws RejectException {
      Integer code = refusals.get(address);
      if (code != null) {
        throw code == HANG_UP
            ? new DropConnectionException(421, "closing")
            : new RejectException(code, "refused");
      }
    }
  }
}

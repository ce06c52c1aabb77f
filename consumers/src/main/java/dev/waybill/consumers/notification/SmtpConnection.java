package dev.waybill.consumers.notification;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import java.util.OptionalInt;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.springframework.mail.javamail.JavaMailSenderImpl;

/** One conversation with the mail server, in which each mail's fate is known before the next. */
final class SmtpConnection implements AutoCloseable {
  private static final int SERVER_CLOSING = 421;
  private static final int SIGN_IN_REQUIRED = 530;

  private final Session session;
  private final Transport transport;
  private final NotificationProperties sender;

  SmtpConnection(JavaMailSenderImpl server, NotificationProperties sender)
      throws MessagingException {
    this.sender = sender;
    session = server.getSession();
    session.getProperties().putIfAbsent("mail.smtp.localhost", sender.domain());
    transport = session.getTransport(server.getProtocol());
    transport.connect(
        server.getHost(), server.getPort(), server.getUsername(), server.getPassword());
  }

  /**
   * Returns the reply code if the server refused this mail alone, and nothing if it took it.
   *
   * @throws MessagingException if the fault would meet any other mail too
   */
  OptionalInt send(QueuedMail mail) throws MessagingException {
    var message = new PayslipMessage(session, sender, mail);
    try {
      transport.sendMessage(message, message.getAllRecipients());
      return OptionalInt.empty();
    } catch (MessagingException failure) {
      int code = replyAboutTheMail(failure);
      if (code < 400 || code == SERVER_CLOSING || code == SIGN_IN_REQUIRED) {
        throw failure;
      }
      return OptionalInt.of(code);
    }
  }

  private static int replyAboutTheMail(MessagingException failure) {
    if (failure.getNextException() instanceof SMTPAddressFailedException recipient) {
      return recipient.getReturnCode();
    }
    if (failure instanceof SMTPSendFailedException step && !step.getCommand().startsWith("MAIL")) {
      return step.getReturnCode();
    }
    return -1;
  }

  @Override
  public void close() throws MessagingException {
    transport.close();
  }
}

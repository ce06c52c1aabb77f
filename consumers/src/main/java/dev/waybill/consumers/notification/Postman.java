package dev.waybill.consumers.notification;

import jakarta.mail.MessagingException;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Sends the queued mail on a thread of its own, one transaction per mail. */
@Component
@EnableScheduling
@EnableConfigurationProperties(NotificationProperties.class)
class Postman {
  private static final Logger log = LoggerFactory.getLogger(Postman.class);
  private static final int MAILS_PER_CONNECTION = 100;

  private final MailQueue queue;
  private final TransactionOperations transactions;
  private final NotificationProperties properties;
  private final @Nullable JavaMailSenderImpl server;
  private volatile boolean serverFailing;
  private volatile boolean stopping;

  Postman(
      MailQueue queue,
      TransactionOperations transactions,
      NotificationProperties properties,
      @Nullable JavaMailSenderImpl server) {
    this.queue = queue;
    this.transactions = transactions;
    this.properties = properties;
    this.server = server;
  }

  /** Why no mail is leaving, or null if nothing is known to be wrong. */
  @Nullable String obstacle() {
    if (server == null) {
      return "No mail server is set (spring.mail.host). Mail stays queued until one is.";
    }
    return serverFailing ? "The mail server is not taking mail. It stays queued meanwhile." : null;
  }

  @Scheduled(fixedDelayString = "${consumers.notification.poll:1s}")
  void deliver() {
    if (server == null) {
      return;
    }
    try {
      while (!stopping && deliverSome(server)) {
        serverFailing = false;
      }
    } catch (MessagingException outage) {
      if (!serverFailing) {
        // The exception's message can quote an employee's address.
        log.warn(
            "Mail stays queued: {}:{} is not taking it ({})",
            server.getHost(),
            server.getPort(),
            outage.getClass().getSimpleName());
      }
      serverFailing = true;
    }
  }

  /** Lets the mail in hand be recorded, so that an orderly stop repeats nothing. */
  @EventListener(ContextClosedEvent.class)
  void stop() {
    stopping = true;
  }

  private boolean deliverSome(JavaMailSenderImpl server) throws MessagingException {
    List<QueuedMail> mails = queue.due(MAILS_PER_CONNECTION);
    if (mails.isEmpty()) {
      return false;
    }
    boolean attempted = false;
    try (var smtp = new SmtpConnection(server, properties)) {
      for (QueuedMail mail : mails) {
        Attempt attempt =
            transactions.execute(
                _ -> !stopping && queue.claim(mail) ? send(smtp, mail) : Attempt.NONE);
        if (attempt.outage() != null) {
          throw attempt.outage();
        }
        attempted |= attempt.made();
      }
    }
    return attempted;
  }

  private Attempt send(SmtpConnection smtp, QueuedMail mail) {
    try {
      OptionalInt refusal = smtp.send(mail);
      // A failure between the server's acceptance and this transaction's commit repeats this mail.
      if (refusal.isEmpty()) {
        queue.markSent(mail);
      } else if (refusal.getAsInt() >= 500) {
        queue.markRejected(mail, refusal.getAsInt());
      } else {
        queue.defer(mail, refusal.getAsInt(), properties.firstRetry());
      }
      return new Attempt(true, null);
    } catch (MessagingException outage) {
      // It goes to the back of the queue, in case this very mail is what breaks the connection.
      queue.defer(mail, null, properties.firstRetry());
      return new Attempt(true, outage);
    }
  }

  private record Attempt(boolean made, @Nullable MessagingException outage) {
    static final Attempt NONE = new Attempt(false, null);
  }
}

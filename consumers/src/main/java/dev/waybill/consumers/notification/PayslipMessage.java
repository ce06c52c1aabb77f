package dev.waybill.consumers.notification;

import dev.waybill.payroll.web.Show;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.regex.Pattern;

/** A plain-text mail. The checked address is the only text of a user's in any header. */
final class PayslipMessage extends MimeMessage {
  private static final Pattern LINE_BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private final String id;

  PayslipMessage(Session session, NotificationProperties sender, QueuedMail mail)
      throws MessagingException {
    super(session);
    id = "<payslip." + mail.eventId() + "@" + sender.domain() + ">";
    String month = new Show().month(mail.month());
    setFrom(new InternetAddress(sender.from()));
    setRecipient(RecipientType.TO, new InternetAddress(mail.address()));
    setSubject("Your payslip for " + month);
    setHeader("Auto-Submitted", "auto-generated");
    setText(
        """
        Dear %s,

        Your payslip for %s has been issued.

        To keep your pay private, this message holds no figures.
        Your payroll team can give you the payslip.
        """
            .formatted(LINE_BREAKS.matcher(mail.name()).replaceAll(" "), month),
        "UTF-8");
    saveChanges();
  }

  /** The same on every attempt, so that a receiver can recognise a repeat. */
  @Override
  protected void updateMessageID() throws MessagingException {
    setHeader("Message-ID", id);
  }
}

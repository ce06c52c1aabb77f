package dev.waybill.launcher;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/** Where a running stack's parts are: the content of {@code stack.json}. */
record StackInfo(
    String databaseUrl,
    String kafka,
    URI relayUrl,
    URI payrollUrl,
    URI consumersUrl,
    Map<String, String> passwords) {

  /** For the terminal, and so without the passwords. */
  String describe(Path dir) {
    return """

    Payroll     %s  (users preparer and approver)
    Consumers   %s  (the same users)
    Relay       %s  (user operator)
    Kafka       %s
    PostgreSQL  %s
    Passwords   %s
    Logs        %s
    Mail        %s
    Try         ./waybill status --data-dir %s
    """
        .formatted(
            payrollUrl,
            consumersUrl,
            relayUrl,
            kafka,
            databaseUrl.substring(0, databaseUrl.indexOf('?')),
            dir.resolve("stack.json"),
            dir.resolve("*.log"),
            dir.resolve("mail"),
            dir);
  }

  @Override
  public String toString() {
    return "the stack at " + payrollUrl;
  }
}

package dev.waybill.server.console;

import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may log in. A password is plain text, or a hash such as <code>{bcrypt}...</code>.
 *
 * @param password of the user {@code operator}; generated if it is not given
 * @param viewerPassword of the user {@code viewer}, who exists only if it is given
 * @param adminPassword of the user {@code admin}, who exists only if it is given
 * @param users further users by name, so that the audit trail names people
 */
@ConfigurationProperties("waybill.console")
record ConsoleProperties(
    @DefaultValue("") String password,
    @DefaultValue("") String viewerPassword,
    @DefaultValue("") String adminPassword,
    @DefaultValue Map<String, Person> users) {

  /** A viewer reads, an operator also acts, and an admin also sees payloads. */
  enum Role {
    VIEWER,
    OPERATOR,
    ADMIN
  }

  record Person(@DefaultValue("") String password, @DefaultValue("VIEWER") Role role) {}
}

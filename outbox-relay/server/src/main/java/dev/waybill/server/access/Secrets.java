package dev.waybill.server.access;

import java.util.regex.Pattern;

/** Takes passwords out of text that may quote a JDBC URL, a JAAS line or an argument. */
public final class Secrets {
  /** The second form is how an unknown option and its value are quoted back. */
  private static final Pattern ASSIGNED =
      Pattern.compile("(?i)((?:password|secret)(?:\\s*=\\s*|', '))(?:\"[^\"]*\"|[^&\\s]*)");

  private static final Pattern IN_AUTHORITY = Pattern.compile("(://[^/:@\\s]*:)\\S*@");

  private Secrets() {}

  public static String mask(String text) {
    return IN_AUTHORITY.matcher(ASSIGNED.matcher(text).replaceAll("$1***")).replaceAll("$1***@");
  }
}

package dev.waybill.consumers.notification;

import java.util.regex.Pattern;

/** Stricter than the RFCs, whose comments, groups and quoted strings can hide a second address. */
final class Addresses {
  private static final int LONGEST = 254;
  private static final String ATOM = "[\\w!#$%&'*+/=?^`{|}~-]+";
  private static final String LABEL = "[A-Za-z0-9-]+";
  private static final Pattern PLAIN =
      Pattern.compile(ATOM + "(\\." + ATOM + ")*@" + LABEL + "(\\." + LABEL + ")*");

  private Addresses() {}

  static boolean isPlain(String address) {
    return address.length() <= LONGEST && PLAIN.matcher(address).matches();
  }
}

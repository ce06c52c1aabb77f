package dev.waybill.payroll.web;

import java.util.Locale;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.SimpleGrantedAuthority;

/** The two roles, as {@code @PreAuthorize} expressions. Either role may read. */
public final class Roles {
  static final String PREPARER = "PREPARER";
  static final String APPROVER = "APPROVER";

  public static final String IS_PREPARER = "hasRole('" + PREPARER + "')";
  public static final String IS_APPROVER = "hasRole('" + APPROVER + "')";

  private Roles() {}

  static GrantedAuthority authority(String role) {
    return new SimpleGrantedAuthority("ROLE_" + role.toUpperCase(Locale.ROOT));
  }
}

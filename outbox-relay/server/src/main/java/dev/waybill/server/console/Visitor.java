package dev.waybill.server.console;

import java.util.Set;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;

/** The logged-in user, as the pages need to know them. */
public record Visitor(String name, boolean operates, boolean seesPayloads) {

  static Visitor of(Authentication login) {
    Set<String> may = AuthorityUtils.authorityListToSet(login.getAuthorities());
    return new Visitor(
        login.getName(), may.contains(Accounts.OPERATE), may.contains(Accounts.SEE_PAYLOADS));
  }

  String actor() {
    return name + " (console)";
  }
}

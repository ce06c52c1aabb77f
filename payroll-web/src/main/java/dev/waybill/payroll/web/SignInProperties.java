package dev.waybill.payroll.web;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.oauth2.core.ClaimAccessor;

/**
 * Who may sign in.
 *
 * @param users local accounts by name
 * @param rolesClaim the claim of an OIDC token that lists its holder's roles
 */
@ConfigurationProperties("payroll")
record SignInProperties(
    @DefaultValue Map<String, Account> users, @DefaultValue("roles") String rolesClaim) {
  /** An account without roles has the role that it is named after. */
  record Account(@DefaultValue("") String password, @DefaultValue List<String> roles) {
    @Override
    public String toString() {
      return "Account" + roles;
    }
  }

  List<UserDetails> localUsers() {
    return users.entrySet().stream()
        .map(user -> localUser(user.getKey(), user.getValue()))
        .toList();
  }

  List<GrantedAuthority> rolesIn(ClaimAccessor token) {
    return authorities(requireNonNullElse(token.getClaimAsStringList(rolesClaim), List.of()));
  }

  private static UserDetails localUser(String name, Account account) {
    if (account.password().isBlank()) {
      throw new IllegalStateException(
          "payroll.users." + name + ".password is empty. Give it a value or remove the user.");
    }
    List<String> roles = account.roles().isEmpty() ? List.of(name) : account.roles();
    return new User(name, account.password(), authorities(roles));
  }

  private static List<GrantedAuthority> authorities(List<String> roles) {
    return roles.stream().map(Roles::authority).toList();
  }
}

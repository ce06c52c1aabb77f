package dev.waybill.payroll.web;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/** The person looking at a page: {@code @viewer} in templates. */
public final class Viewer {
  Viewer() {}

  public @Nullable String name() {
    return signedIn().map(Authentication::getName).orElse(null);
  }

  public boolean prepares() {
    return has(Roles.PREPARER);
  }

  public boolean approves() {
    return has(Roles.APPROVER);
  }

  private static boolean has(String role) {
    return signedIn()
        .filter(user -> user.getAuthorities().contains(Roles.authority(role)))
        .isPresent();
  }

  private static Optional<Authentication> signedIn() {
    return Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
        .filter(user -> !(user instanceof AnonymousAuthenticationToken));
  }
}

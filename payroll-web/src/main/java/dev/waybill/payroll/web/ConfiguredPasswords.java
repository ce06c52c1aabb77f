package dev.waybill.payroll.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;

/**
 * Compares in constant time, without hashing. The passwords come from the environment and are
 * stored nowhere, so a slow hash would protect nothing and would tax every API request.
 */
final class ConfiguredPasswords implements PasswordEncoder {
  @Override
  public @Nullable String encode(@Nullable CharSequence password) {
    return password == null ? null : password.toString();
  }

  @Override
  public boolean matches(@Nullable CharSequence given, @Nullable String configured) {
    return given != null
        && configured != null
        && MessageDigest.isEqual(given.toString().getBytes(UTF_8), configured.getBytes(UTF_8));
  }
}

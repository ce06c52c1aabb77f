package dev.waybill.server.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;

/** The console's users. None has a password that could be known beforehand. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ConsoleProperties.class)
final class Accounts {
  static final String OPERATE = "OPERATE";
  static final String SEE_PAYLOADS = "SEE_PAYLOADS";

  private static final Pattern HASHED = Pattern.compile("\\{(bcrypt|pbkdf2[^}]*)}.+");

  @Bean
  @Lazy(false)
  UserDetailsService users(ConsoleProperties console) throws IOException {
    String password = console.password().isBlank() ? generatePassword() : console.password();
    List<UserDetails> users = new ArrayList<>();
    add(users, "viewer", console.viewerPassword());
    add(users, "operator", password, OPERATE);
    add(users, "admin", console.adminPassword(), OPERATE, SEE_PAYLOADS);
    console
        .users()
        .forEach((name, user) -> add(users, name, user.password(), authorities(user.role())));
    return new InMemoryUserDetailsManager(users);
  }

  private static String[] authorities(ConsoleProperties.Role role) {
    return switch (role) {
      case VIEWER -> new String[0];
      case OPERATOR -> new String[] {OPERATE};
      case ADMIN -> new String[] {OPERATE, SEE_PAYLOADS};
    };
  }

  private static void add(List<UserDetails> users, String name, String password, String... may) {
    if (!password.isBlank()) {
      String stored = HASHED.matcher(password).matches() ? password : "{noop}" + password;
      users.add(User.withUsername(name).password(stored).authorities(may).build());
    }
  }

  /** It goes to a file that only this user can read, since logs travel. */
  private static String generatePassword() throws IOException {
    String password = UUID.randomUUID().toString();
    Path file = Files.writeString(Files.createTempFile("waybill-console-", ".password"), password);
    file.toFile().deleteOnExit();
    LoggerFactory.getLogger(Accounts.class)
        .info("The console's user 'operator' logs in with what is in {}", file);
    return password;
  }
}

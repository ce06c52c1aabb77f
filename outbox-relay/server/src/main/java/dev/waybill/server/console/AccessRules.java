package dev.waybill.server.console;

import static org.springframework.security.config.Customizer.withDefaults;

import jakarta.servlet.DispatcherType;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** Health and metrics are open. All else needs a login, and any change needs an operator. */
@Configuration(proxyBeanMethods = false)
final class AccessRules {
  private static final String OWN_CONTENT_ONLY =
      "default-src 'self'; img-src 'self' data:; form-action 'self'; frame-ancestors 'none'";

  @Bean
  SecurityFilterChain access(HttpSecurity http) {
    return http.authorizeHttpRequests(requests ->
            requests
                .dispatcherTypeMatchers(DispatcherType.ERROR)
                .permitAll()
                .requestMatchers(HttpMethod.GET, "/actuator/health/**", "/actuator/prometheus")
                .permitAll()
                .requestMatchers(HttpMethod.GET, "/**")
                .authenticated()
                .anyRequest()
                .hasAuthority(Accounts.OPERATE))
        .formLogin(withDefaults())
        .httpBasic(withDefaults())
        .headers(
            headers -> headers.contentSecurityPolicy(csp -> csp.policyDirectives(OWN_CONTENT_ONLY)))
        .build();
  }
}

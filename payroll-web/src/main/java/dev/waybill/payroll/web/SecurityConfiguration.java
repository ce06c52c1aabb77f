package dev.waybill.payroll.web;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.core.oidc.user.OidcUserAuthority;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import tools.jackson.databind.json.JsonMapper;

/** Pages use a session and CSRF tokens. The API takes credentials on each request. */
@Configuration(proxyBeanMethods = false)
@EnableMethodSecurity
class SecurityConfiguration {
  private static final String CONTENT_POLICY =
      "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

  private final SignInProperties signIn;
  private final boolean oidc;

  SecurityConfiguration(
      SignInProperties signIn, ObjectProvider<ClientRegistrationRepository> providers) {
    this.signIn = signIn;
    this.oidc = providers.getIfAvailable() != null;
  }

  @Bean
  UserDetailsService localUsers() {
    if (signIn.users().isEmpty() && !oidc) {
      throw new IllegalStateException(
          "Nobody could sign in. Set PAYROLL_USERS_PREPARER_PASSWORD and"
              + " PAYROLL_USERS_APPROVER_PASSWORD, or register an OIDC provider under"
              + " spring.security.oauth2.client.");
    }
    return new InMemoryUserDetailsManager(signIn.localUsers());
  }

  @Bean
  PasswordEncoder passwordEncoder() {
    return new ConfiguredPasswords();
  }

  @Bean
  @Order(1)
  SecurityFilterChain apiSecurity(HttpSecurity http, ObjectProvider<JwtDecoder> tokens) {
    // With no session and no Basic challenge, a browser holds nothing that a forged request could
    // use.
    AuthenticationEntryPoint unknown =
        (_, response, _) ->
            refuse(
                response,
                HttpStatus.UNAUTHORIZED,
                "Send valid Basic credentials or a bearer token.");
    http.securityMatcher("/api/**", "/actuator/**")
        .authorizeHttpRequests(requests ->
            requests
                .requestMatchers("/actuator/health/**")
                .permitAll()
                .anyRequest()
                .hasAnyRole(Roles.PREPARER, Roles.APPROVER))
        .sessionManagement(
            sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        .csrf(csrf -> csrf.disable())
        .httpBasic(basic -> basic.authenticationEntryPoint(unknown))
        .exceptionHandling(errors ->
            errors
                .authenticationEntryPoint(unknown)
                .accessDeniedHandler((_, response, _) ->
                    refuse(response, HttpStatus.FORBIDDEN, "Your role does not allow this.")));
    if (tokens.getIfAvailable() != null) {
      http.oauth2ResourceServer(server ->
          server.jwt(jwt ->
              jwt.jwtAuthenticationConverter(
                  token -> new JwtAuthenticationToken(token, signIn.rolesIn(token)))));
    }
    return http.build();
  }

  @Bean
  @Order(2)
  SecurityFilterChain pageSecurity(HttpSecurity http) {
    http.authorizeHttpRequests(requests ->
            requests
                .dispatcherTypeMatchers(DispatcherType.ERROR)
                .permitAll()
                .requestMatchers("/login", "/assets/**")
                .permitAll()
                .anyRequest()
                .hasAnyRole(Roles.PREPARER, Roles.APPROVER))
        .headers(headers ->
            headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY)))
        .formLogin(form -> form.loginPage("/login"));
    if (oidc) {
      http.oauth2Login(login ->
          login
              .loginPage("/login")
              .userInfoEndpoint(user -> user.userAuthoritiesMapper(this::rolesInIdToken)));
    }
    return http.build();
  }

  private List<GrantedAuthority> rolesInIdToken(Collection<? extends GrantedAuthority> granted) {
    return granted.stream()
        .filter(OidcUserAuthority.class::isInstance)
        .map(OidcUserAuthority.class::cast)
        .flatMap(user -> signIn.rolesIn(user.getIdToken()).stream())
        .toList();
  }

  private static void refuse(HttpServletResponse response, HttpStatus status, String detail)
      throws IOException {
    response.setStatus(status.value());
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    JsonMapper.shared()
        .writeValue(
            response.getOutputStream(),
            Map.of("status", status.value(), "title", status.getReasonPhrase(), "detail", detail));
  }
}

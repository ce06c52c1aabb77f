package dev.waybill.payroll.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

class SignInTest {
  private final HttpClient browser =
      HttpClient.newBuilder()
          .cookieHandler(new CookieManager())
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();

  @EnableAutoConfiguration
  @RestController
  static class Application {
    @RequestMapping({"/who", "/api/who"})
    String who() {
      return new Viewer().name() + (new Viewer().approves() ? " approves" : " prepares");
    }
  }

  @Test
  void thereIsNoDefaultPassword() {
    assertThatThrownBy(SignInTest::start).hasStackTraceContaining("Nobody could sign in");
    assertThatThrownBy(() -> start("payroll.users.preparer.password="))
        .hasStackTraceContaining("payroll.users.preparer.password is empty");
  }

  @Test
  void oidcSignsInToThePagesAndTheApiWithTheTokensRoles() throws Exception {
    try (IdentityProvider provider = new IdentityProvider();
        ConfigurableApplicationContext application =
            start(
                "spring.security.oauth2.client.provider.corp.issuer-uri=" + provider.issuer(),
                "spring.security.oauth2.client.registration.corp.client-id="
                    + IdentityProvider.CLIENT,
                "spring.security.oauth2.client.registration.corp.client-secret="
                    + UUID.randomUUID(),
                "spring.security.oauth2.client.registration.corp.client-name=Corp",
                "spring.security.oauth2.client.registration.corp.scope=openid",
                "spring.security.oauth2.resourceserver.jwt.issuer-uri=" + provider.issuer())) {
      Function<String, HttpRequest.Builder> to =
          path ->
              HttpRequest.newBuilder(
                  URI.create(
                      "http://127.0.0.1:"
                          + application.getEnvironment().getProperty("local.server.port")
                          + path));

      assertThat(send(to.apply("/who")).body())
          .contains("Sign in with Corp")
          .doesNotContain("Password");
      assertThat(send(to.apply("/oauth2/authorization/corp")).body()).isEqualTo("ada approves");
      assertThat(send(to.apply("/who").POST(HttpRequest.BodyPublishers.noBody())).statusCode())
          .as("a form without its CSRF token")
          .isEqualTo(403);
      assertThat(send(to.apply("/api/who")).statusCode()).as("a session at the API").isEqualTo(401);
      assertThat(
              send(to.apply("/api/who")
                      .header("Authorization", "Bearer " + provider.token("preparer")))
                  .body())
          .isEqualTo("ada prepares");
      assertThat(
              send(to.apply("/api/who")
                      .header("Authorization", "Bearer " + provider.token("cleaner")))
                  .statusCode())
          .isEqualTo(403);
    }
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return browser.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static ConfigurableApplicationContext start(String... settings) {
    return new SpringApplicationBuilder(Application.class)
        .properties("server.address=127.0.0.1", "server.port=0")
        .properties(settings)
        .run();
  }
}

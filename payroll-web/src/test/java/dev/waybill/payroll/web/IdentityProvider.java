package dev.waybill.payroll.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/** The least of an OIDC provider, on loopback. It signs in the approver "ada" without asking. */
final class IdentityProvider implements AutoCloseable {
  static final String CLIENT = "payroll";

  private final RSAKey key = new RSAKeyGenerator(2048).generate();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private volatile String nonce;

  IdentityProvider() throws IOException, JOSEException {
    serve(
        "/.well-known/openid-configuration",
        () ->
            Map.of(
                "issuer",
                issuer(),
                "authorization_endpoint",
                issuer() + "/authorize",
                "token_endpoint",
                issuer() + "/token",
                "jwks_uri",
                issuer() + "/keys",
                "subject_types_supported",
                List.of("public")));
    serve("/keys", () -> new JWKSet(key).toJSONObject());
    serve(
        "/token",
        () ->
            Map.of(
                "access_token", "unused", "token_type", "Bearer", "id_token", token("approver")));
    server.createContext(
        "/authorize",
        exchange -> {
          Map<String, List<String>> query =
              URLUtils.parseParameters(exchange.getRequestURI().getRawQuery());
          nonce = query.get("nonce").getFirst();
          exchange
              .getResponseHeaders()
              .add(
                  "Location",
                  query.get("redirect_uri").getFirst()
                      + "?code=1&state="
                      + URLEncoder.encode(query.get("state").getFirst(), UTF_8));
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    server.start();
  }

  String issuer() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  String token(String role) {
    long now = Instant.now().getEpochSecond();
    SignedJWT token =
        new SignedJWT(
            new JWSHeader(JWSAlgorithm.RS256),
            new JWTClaimsSet.Builder()
                .issuer(issuer())
                .subject("ada")
                .audience(CLIENT)
                .claim("iat", now)
                .claim("exp", now + 600)
                .claim("nonce", nonce)
                .claim("roles", List.of(role))
                .build());
    try {
      token.sign(new RSASSASigner(key));
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
    return token.serialize();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(String path, Supplier<Object> json) {
    server.createContext(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, 0);
          JsonMapper.shared().writeValue(exchange.getResponseBody(), json.get());
        });
  }
}

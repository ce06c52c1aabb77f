package dev.waybill.systemtests.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.regex.Pattern;

/** One service, signed in to. Each request throws unless it succeeds. */
final class Site {
  private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\"[^>]*value=\"([^\"]+)");

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .cookieHandler(new CookieManager())
          .build();
  private final URI url;
  private final String user;
  private final String password;

  Site(String url, String user, String password) {
    this.url = URI.create(url);
    this.user = user;
    this.password = password;
  }

  /** A refusal shows when the next page redirects. */
  void signIn() throws IOException, InterruptedException {
    send(
        form("/login", "username=" + user + "&password=" + password),
        302,
        BodyHandlers.discarding());
  }

  void fetch(String path) throws IOException, InterruptedException {
    if (path.endsWith(".csv")) {
      send(request(path), 200, BodyHandlers.discarding());
    } else {
      get(path);
    }
  }

  String get(String path) throws IOException, InterruptedException {
    return text(request(path));
  }

  void post(String path, String type, String body) throws IOException, InterruptedException {
    text(request(path).header("Content-Type", type).POST(BodyPublishers.ofString(body)));
  }

  /** Fetches the form's page for its token, and then sends the fields. */
  void submit(String path, String fields) throws IOException, InterruptedException {
    text(form(path, fields));
  }

  private HttpRequest.Builder form(String path, String fields)
      throws IOException, InterruptedException {
    String token = TOKEN.matcher(get(path)).results().findFirst().orElseThrow().group(1);
    return request(path)
        .header("Content-Type", "application/x-www-form-urlencoded")
        .POST(BodyPublishers.ofString(fields + "&_csrf=" + token));
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path));
    String basic = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    return path.startsWith("/api/") ? request.header("Authorization", "Basic " + basic) : request;
  }

  /** A page reports its failure in an alert. */
  private String text(HttpRequest.Builder request) throws IOException, InterruptedException {
    String body = send(request, 200, BodyHandlers.ofString());
    if (body.contains("role=\"alert\"")) {
      throw new IllegalStateException("the page shows an alert");
    }
    return body;
  }

  private <T> T send(HttpRequest.Builder request, int expectedStatus, BodyHandler<T> body)
      throws IOException, InterruptedException {
    HttpResponse<T> response = http.send(request.build(), body);
    if (response.statusCode() != expectedStatus) {
      throw new IllegalStateException("HTTP status " + response.statusCode());
    }
    return response.body();
  }
}

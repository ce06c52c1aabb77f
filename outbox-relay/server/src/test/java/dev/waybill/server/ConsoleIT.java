package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Works through an incident in a browser. Its screenshots are left in target/screenshots. */
class ConsoleIT {
  private static final String MARKUP = "<i>ann</i>";
  private final String password = UUID.randomUUID().toString();
  private ChromeDriver browser;
  private String url;

  @BeforeEach
  void openBrowser(@TempDir Path profile) {
    var options =
        new ChromeOptions()
            .setBinary(Programs.onPath("chromium", "chromium-browser", "google-chrome"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1360,1000",
        "--user-data-dir=" + profile,
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    var driver =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Programs.onPath("chromedriver"))
            .build();
    browser = new ChromeDriver(driver, options);
  }

  @AfterEach
  void closeBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void eachRoleSeesAndDoesOnlyWhatItMay() throws Exception {
    Map<String, String> users =
        Map.of(
            "WAYBILL_CONSOLE_PASSWORD", password,
            "WAYBILL_CONSOLE_VIEWER_PASSWORD", password,
            "WAYBILL_CONSOLE_USERS_DANA_PASSWORD", password,
            "WAYBILL_CONSOLE_USERS_DANA_ROLE", "admin");
    try (Pipeline pipeline = new Pipeline();
        RelayProgram relay = new RelayProgram(pipeline.arguments("relay"), users)) {
      Billing.REFUSED.addAll(List.of(MARKUP, "bob"));
      List<UUID> stuck = pipeline.pay("april", MARKUP, "bob");
      pipeline.startBilling();
      url = relay.url();

      logIn("viewer");
      pipeline.payMany("april", 3000);
      see("billing has parked 2 event(s)");
      await()
          .atMost(Pipeline.PATIENCE)
          .until(
              () -> browser.findElement(By.id("chart")).getDomAttribute("data-points"),
              points -> points != null && Integer.parseInt(points) > 4);
      screenshot("status");
      open("/parked?id=" + stuck.getFirst(), MARKUP);
      assertThat(browser.getPageSource()).doesNotContain(Pipeline.SALARY, "Discard");
      assertThat(postAsThisUser("/parked/retry")).isEqualTo(403);

      logIn("operator");
      open("/verify", "last day");
      type("correlationId", "april");
      press("Verify", "2 parked");
      screenshot("verify");
      browser.findElement(By.linkText(stuck.get(1).toString())).click();
      see("hidden");
      assertThat(browser.getPageSource()).doesNotContain(Pipeline.SALARY);
      screenshot("trace");
      open("/parked?id=" + stuck.get(1), "bob");
      Billing.REFUSED.remove("bob");
      press("Retry", "Asked for a retry of 1 event");
      open("/replay", "Dry run");
      assertThat(postAsThisUser("/replay?key=e7&dryRun=true")).isEqualTo(200);
      assertThat(postAsThisUser("/replay?key=e7&dryRun=true&topic=mine")).isEqualTo(403);
      type("key", "e7");
      press("Dry run", "Would replay 1 event");
      screenshot("replay");
      press("Replay", "Replayed 1 event");
      open("/trace?id=nonsense", "is a UUID");
      open("/doctor", "wal_level");
      screenshot("doctor");

      logIn("dana");
      open("/parked?id=" + stuck.getFirst(), Pipeline.SALARY);
      screenshot("parked");
      type("reason", "paid by cheque");
      press("Discard", "Asked billing to discard");
      open("/actions", "paid by cheque");
      screenshot("actions");

      assertThat(pipeline.settle().findings())
          .containsExactly("DISCARDED billing " + stuck.getFirst());
      assertThat(pipeline.json("actions").list("actions", "actor", "action"))
          .containsExactly(
              "dana (console) discard", "operator (console) replay", "operator (console) retry");
      assertThat(relay.process.output()).doesNotContain(Pipeline.SALARY, password, "WARNING:");
    }
  }

  private void logIn(String user) {
    browser.manage().deleteAllCookies();
    open("/", "sign in");
    type("username", user);
    type("password", password);
    press("Sign in", "Log out");
  }

  /** With a valid CSRF token, so that only the role can be the reason for a refusal. */
  private long postAsThisUser(String path) {
    String script =
        "return fetch(arguments[0], {method: 'POST', body: new FormData(document.forms[0])}).then(r"
            + " => r.status)";
    return (Long) browser.executeScript(script, path);
  }

  private void open(String path, String expected) {
    browser.get(url + path);
    see(expected);
  }

  private void type(String field, String text) {
    browser.findElement(By.name(field)).sendKeys(text);
  }

  private void press(String button, String expected) {
    browser.findElement(By.xpath("//button[normalize-space()='" + button + "']")).click();
    see(expected);
  }

  private void see(String text) {
    await()
        .atMost(Pipeline.PATIENCE)
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .until(
            () -> browser.findElement(By.tagName("body")).getText(), body -> body.contains(text));
  }

  private void screenshot(String name) throws IOException {
    Path folder = Files.createDirectories(RelayProgram.MODULE.resolve("target/screenshots"));
    Files.write(folder.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
  }
}

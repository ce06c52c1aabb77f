package dev.waybill.payroll.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.payroll.Payroll;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium from the PATH. Without it, the test is skipped. */
final class Browser implements AutoCloseable {
  private static final Path SCREENSHOTS = Path.of("target/screenshots");

  private final Payroll payroll;
  private final ChromeDriver driver;

  Browser(Payroll payroll) {
    this.payroll = payroll;
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--hide-scrollbars",
                "--window-size=1280,1100");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  void signIn(String user) {
    open("/login");
    type("[name=username]", user);
    type("[name=password]", Payroll.PASSWORD);
    click("#sign-in");
    see("h1", "Pay runs");
  }

  void signOut() {
    click("#sign-out");
    see("main", "You have signed out");
  }

  void open(String path) {
    driver.get(payroll.url(path));
  }

  void click(String selector) {
    find(selector).click();
  }

  void follow(String link) {
    driver.findElement(By.linkText(link)).click();
  }

  void type(String selector, String text) {
    find(selector).sendKeys(text);
  }

  /** For a date or a list, where typing depends on the browser's language. */
  void choose(String selector, String value) {
    driver.executeScript("arguments[0].value = arguments[1]", find(selector), value);
  }

  boolean has(String selector) {
    return !driver.findElements(By.cssSelector(selector)).isEmpty();
  }

  void see(String selector, String... texts) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofSeconds(20))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() -> assertThat(find(selector).getText()).contains(texts));
  }

  void screenshot(String name) {
    try {
      Files.write(
          Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
          driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    driver.quit();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  private static File onPath(String program) {
    Optional<File> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH"))
            .map(directory -> new File(directory, program))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(found.isPresent(), program + " is not on the PATH");
    return found.orElseThrow();
  }
}

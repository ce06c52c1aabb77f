package dev.waybill.systemtests.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentationTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("waybill.checkout"));

  @Test
  void theReadmesSnippetsAreTheExamplesCode() throws IOException {
    StringBuilder example = new StringBuilder();
    for (Path source : filesUnder("examples/orders/src/main/java", ".java")) {
      example.append(Files.readString(source));
    }

    assertThat(found("(?s)```java\n(.*?)```", CHECKOUT.resolve("README.md")))
        .isNotEmpty()
        .allSatisfy(snippet -> assertThat(example).contains(snippet));
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<Path> pages = new ArrayList<>(filesUnder("docs", ".md"));
    pages.add(CHECKOUT.resolve("README.md"));
    int checked = 0;
    for (Path page : pages) {
      for (String link : found("]\\((?!https?:)([^)]+)", page)) {
        String[] parts = link.split("#", -1);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(target).as("%s in %s", link, page).exists();
        if (parts.length > 1) {
          assertThat(anchors(target)).as("%s in %s", link, page).contains(parts[1]);
        }
        checked++;
      }
    }

    assertThat(checked).isPositive();
  }

  private static List<String> anchors(Path page) throws IOException {
    return found("(?m)^#+ (.*)", page).stream()
        .map(heading ->
            heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<String> found(String regex, Path page) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(page))
        .results()
        .map(m -> m.group(1))
        .toList();
  }

  private static List<Path> filesUnder(String directory, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(CHECKOUT.resolve(directory))) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }
}

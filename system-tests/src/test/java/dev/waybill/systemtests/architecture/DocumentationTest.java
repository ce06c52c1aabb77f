package dev.waybill.systemtests.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  void everyLinkLeadsToAFile() throws IOException {
    List<Path> pages = new ArrayList<>(filesUnder("docs", ".md"));
    pages.add(CHECKOUT.resolve("README.md"));
    List<Path> targets = new ArrayList<>();
    for (Path page : pages) {
      found("]\\((?!https?:)([^)#]+)", page)
          .forEach(link -> targets.add(page.resolveSibling(link)));
    }

    assertThat(targets).isNotEmpty().allSatisfy(target -> assertThat(target).exists());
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

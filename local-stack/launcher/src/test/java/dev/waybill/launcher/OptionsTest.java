package dev.waybill.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          up --help                        | 0 | --data-dir
          demo --help                      | 0 | --employees
          demo --employees 0               | 2 | from 1 to 1000000, found 0
          demo --employees 1000001         | 2 | from 1 to 1000000, found 1000001
          demo --employees 5 --roster FILE | 2 | not both
          demo --roster FILE.absent        | 2 | readable file
          demo --month 2026-13             | 2 | such as 2026-04, found 2026-13
          demo --out FILE                  | 2 | --out to name a writable directory
          up --data-dir FILE               | 2 | --data-dir to name a writable directory
          """)
  void answersBeforeStartingAnything(String line, int exitCode, String message) throws IOException {
    String file = Files.createFile(dir.resolve("file")).toString();
    var output = new StringWriter();
    var writer = new PrintWriter(output);

    int actual =
        Main.commandLine()
            .setOut(writer)
            .setErr(writer)
            .execute(line.replace("FILE", file).split(" ", -1));

    assertThat(output.toString()).contains(message);
    assertThat(actual).isEqualTo(exitCode);
  }
}

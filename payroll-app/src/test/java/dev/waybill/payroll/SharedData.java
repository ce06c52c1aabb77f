package dev.waybill.payroll;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reference data that lies beside the checkout. A test that asks for it is skipped without it. */
public final class SharedData {
  private SharedData() {}

  public static Path checkout() {
    return Path.of(System.getProperty("waybill.checkout"));
  }

  public static Path file(String name) {
    Path file = checkout().resolveSibling("shared/data").resolve(name);
    assumeTrue(Files.exists(file), file + " is absent");
    return file;
  }

  public static List<CSVRecord> rows(String name) throws IOException {
    return CSVParser.parse(
            Files.readString(file(name)), CSVFormat.DEFAULT.builder().setHeader().get())
        .getRecords();
  }
}

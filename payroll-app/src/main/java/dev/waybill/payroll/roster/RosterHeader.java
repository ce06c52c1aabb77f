package dev.waybill.payroll.roster;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.payroll.common.Fault;
import dev.waybill.payroll.common.InvalidInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The line that names the columns.
 *
 * @param ignored the headings that mean nothing to payroll
 */
record RosterHeader(
    long line,
    CSVFormat format,
    Map<RosterColumn, Integer> positions,
    List<String> headings,
    List<String> ignored) {
  private static final int MOST_TITLE_LINES = 20;
  private static final List<CSVFormat> FORMATS =
      Stream.of(',', ';', '\t', '|')
          .map(delimiter ->
              CSVFormat.RFC4180
                  .builder()
                  .setDelimiter(delimiter)
                  .setIgnoreSurroundingSpaces(true)
                  .get())
          .toList();

  /** Reads past any title. The delimiter is the one that sets employee_id apart. */
  static RosterHeader find(BufferedReader text) throws IOException {
    for (int line = 1; line <= MOST_TITLE_LINES; line++) {
      String candidate = requireNonNullElse(text.readLine(), "");
      for (CSVFormat format : FORMATS) {
        List<String> headings = split(candidate, format);
        if (headings.size() > 1
            && headings.stream()
                .anyMatch(each ->
                    RosterColumn.headed(each).equals(Optional.of(RosterColumn.EMPLOYEE_ID)))) {
          return of(line, format, headings);
        }
      }
    }
    throw new InvalidInput(
        "The file",
        "has no header with employee_id, name and annual_salary in its first "
            + MOST_TITLE_LINES
            + " lines. It must be CSV, not a workbook");
  }

  /** Semicolons are what spreadsheets write where the comma is the decimal mark. */
  boolean british() {
    return !format.getDelimiterString().equals(";");
  }

  private static RosterHeader of(long line, CSVFormat format, List<String> headings) {
    Map<RosterColumn, Integer> positions = new EnumMap<>(RosterColumn.class);
    List<String> ignored = new ArrayList<>();
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < headings.size(); i++) {
      Optional<RosterColumn> column = RosterColumn.headed(headings.get(i));
      if (column.isPresent() && positions.put(column.get(), i) != null) {
        faults.add(new Fault(line, column.get().heading(), "is in the header twice"));
      } else if (column.isEmpty() && !headings.get(i).isBlank()) {
        ignored.add(headings.get(i));
      }
    }
    Stream.of(RosterColumn.values())
        .filter(column -> column.required() && !positions.containsKey(column))
        .forEach(
            column -> faults.add(new Fault(line, column.heading(), "is missing from the header")));
    if (!faults.isEmpty()) {
      throw new InvalidInput(faults);
    }
    return new RosterHeader(line, format, positions, headings, ignored);
  }

  private static List<String> split(String line, CSVFormat format) throws IOException {
    try (CSVParser parser = CSVParser.parse(line, format)) {
      return parser.stream().flatMap(CSVRecord::stream).toList();
    } catch (UncheckedIOException notInThisFormat) {
      return List.of();
    }
  }
}

package dev.waybill.payroll.roster;

import dev.waybill.payroll.common.Fault;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds rows in which an unquoted separator has split a value and shifted the rest. */
final class RowShape {
  private static final String QUOTE_IT = "Put quotes around a value that holds the separator";
  private static final Pattern THOUSANDS = Pattern.compile("(£|GBP)?\\h?[1-9]\\d{0,2}");
  private static final Pattern UNITS = Pattern.compile("\\d{3}(\\.\\d\\d?)?\\h?(£|GBP)?");
  private static final List<RosterColumn> AMOUNTS =
      List.of(RosterColumn.ANNUAL_SALARY, RosterColumn.PAY_TO_DATE, RosterColumn.TAX_TO_DATE);

  private final RosterHeader header;
  private int narrowest;
  private long narrowestLine;

  RowShape(RosterHeader header) {
    this.header = header;
  }

  /** Reports a row that does not fit. Empty cells at the end fit if every row has as many. */
  boolean fits(long line, List<String> cells, Consumer<Fault> faults) {
    int width = header.headings().size();
    if (cells.size() < width || cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
      faults.accept(wrongWidth(line, cells.size(), "the header", width));
      return false;
    }
    for (int i = 0; i < width; i++) {
      if (header.headings().get(i).isBlank() && !cells.get(i).isEmpty()) {
        faults.accept(
            new Fault(line, "column " + (i + 1), "has a value but no heading. " + QUOTE_IT));
        return false;
      }
    }
    for (RosterColumn column : AMOUNTS) {
      if (looksSplit(column, cells)) {
        faults.accept(
            new Fault(
                line,
                column.heading(),
                "and the next value look like one amount, split at its comma. Put quotes around it"
                    + " or, if they are two, give it two decimals"));
        return false;
      }
    }
    return asWideAsTheOthers(line, cells.size(), faults);
  }

  /** A small balance beside a small tax is ordinary, unless the row is also too long. */
  private boolean looksSplit(RosterColumn column, List<String> cells) {
    Integer at = header.positions().get(column);
    return at != null
        && at + 1 < cells.size()
        && header.format().getDelimiterString().equals(",")
        && THOUSANDS.matcher(cells.get(at)).matches()
        && UNITS.matcher(cells.get(at + 1)).matches()
        && (column == RosterColumn.ANNUAL_SALARY
            || cells.size() > header.headings().size()
            || cells.get(at + 1).startsWith("0"));
  }

  private boolean asWideAsTheOthers(long line, int width, Consumer<Fault> faults) {
    if (narrowest > 0 && width > narrowest) {
      faults.accept(wrongWidth(line, width, "line " + narrowestLine, narrowest));
      return false;
    }
    if (width < narrowest) {
      faults.accept(wrongWidth(narrowestLine, narrowest, "line " + line, width));
    }
    if (width != narrowest) {
      narrowest = width;
      narrowestLine = line;
    }
    return true;
  }

  private static Fault wrongWidth(long line, int values, String other, int expected) {
    return new Fault(
        line, "", "has %d values where %s has %d. %s".formatted(values, other, expected, QUOTE_IT));
  }
}

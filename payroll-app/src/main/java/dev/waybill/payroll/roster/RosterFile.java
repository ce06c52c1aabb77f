package dev.waybill.payroll.roster;

import dev.waybill.payroll.common.Fault;
import dev.waybill.payroll.common.InvalidInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads a roster as a stream of rows, so that memory does not grow with the file. */
final class RosterFile {
  private static final long MOST_BYTES = 256L << 20;
  private static final long MOST_BYTES_IN_A_ROW = 64L << 10;
  private static final long MOST_LINES = 2_000_000;

  private final BoundedInputStream bytes;
  private final RosterHeader header;
  private final RowShape shape;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private long rowStart;
  private long line = 1;

  /** A byte order mark overrides the charset. */
  RosterFile(InputStream in, Charset charset) throws IOException {
    bytes =
        BoundedInputStream.builder().setInputStream(in).setAfterRead(_ -> checkProgress()).get();
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                marked, marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : charset));
    header = RosterHeader.find(text);
    shape = new RowShape(header);
    parser = header.format().parse(text);
    records = parser.iterator();
    startRow();
  }

  static void checkSize(long size) {
    if (size > MOST_BYTES) {
      throw new InvalidInput("The file", "is larger than 256 MB. Import it in parts");
    }
  }

  List<String> ignoredColumns() {
    return header.ignored();
  }

  /** Up to {@code count} rows. Blank rows are skipped, misshapen ones are faults. */
  List<RosterRow> next(int count, Consumer<Fault> faults) {
    List<RosterRow> rows = new ArrayList<>();
    while (rows.size() < count && hasNext()) {
      List<String> cells = records.next().stream().map(RosterFile::tidied).toList();
      if (!blank(cells) && shape.fits(line, cells, faults)) {
        rows.add(row(cells));
      }
      startRow();
    }
    return rows;
  }

  private RosterRow row(List<String> cells) {
    Map<RosterColumn, String> named = new EnumMap<>(RosterColumn.class);
    header
        .positions()
        .forEach((column, position) -> {
          String cell = cells.get(position);
          if (cell.indexOf('\uFFFD') >= 0) {
            throw fatal(
                column.heading(),
                "holds bytes that are not text in this encoding. Save the file as CSV UTF-8, or"
                    + " state its encoding (Excel's plain CSV is windows-1252)");
          }
          named.put(column, cell);
        });
    return new RosterRow(line, named, header.british());
  }

  boolean hasNext() {
    try {
      boolean more = records.hasNext();
      if (more && line - header.line() > MOST_LINES) {
        throw new InvalidInput("The file", "has more than 2,000,000 lines. Import it in parts");
      }
      return more;
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw fatal("", "has a quote that is not closed where its value ends");
      }
      throw e;
    }
  }

  private void startRow() {
    line = header.line() + parser.getCurrentLineNumber() + 1;
    rowStart = bytes.getCount();
  }

  private static boolean blank(List<String> cells) {
    return cells.stream().allMatch(String::isEmpty);
  }

  private void checkProgress() {
    checkSize(bytes.getCount());
    if (bytes.getCount() - rowStart > MOST_BYTES_IN_A_ROW) {
      throw fatal("", "is longer than 64 kB. Is a closing quote missing?");
    }
  }

  private InvalidInput fatal(String column, String message) {
    return new InvalidInput(List.of(new Fault(line, column, message)));
  }

  /**
   * Text that looks the same must be the same, or a known employee would be taken for a new one.
   */
  private static String tidied(String cell) {
    return Normalizer.normalize(cell, Normalizer.Form.NFC).replace('\u00A0', ' ').strip();
  }
}

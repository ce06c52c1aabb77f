package dev.waybill.payroll.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;

/**
 * A CSV file that is streamed as it is written. Text that a spreadsheet would run as a formula gets
 * a leading apostrophe; numbers are left alone. Until {@link #finish}, a failure breaks the
 * download off, so that part of a file is never taken for the whole.
 */
public final class CsvDownload {
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+\\-@]");
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

  private final Writer out;

  /** The printer appends a few characters at a time, and a writer takes a lock for each call. */
  private final StringBuilder line = new StringBuilder();

  private CsvDownload(
      HttpServletResponse response, String fileName, String prefix, String[] header) {
    response.setContentType("text/csv;charset=UTF-8");
    response.setHeader(
        HttpHeaders.CONTENT_DISPOSITION,
        ContentDisposition.attachment().filename(fileName).build().toString());
    try {
      out = new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
      out.write(prefix);
      FORMAT.printRecord(out, (Object[]) header);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static CsvDownload forPrograms(
      HttpServletResponse response, String fileName, String... header) {
    return new CsvDownload(response, fileName, "", header);
  }

  /** Starts with a byte order mark, without which Excel misreads accented names. */
  public static CsvDownload forSpreadsheets(
      HttpServletResponse response, String fileName, String... header) {
    return new CsvDownload(response, fileName, "\uFEFF", header);
  }

  public void row(@Nullable Object... cells) {
    try {
      line.setLength(0);
      for (int i = 0; i < cells.length; i++) {
        if (cells[i] instanceof Number number) {
          // Most cells are amounts, and need no search for what to quote.
          line.append(i == 0 ? "" : ",").append(number);
        } else {
          FORMAT.print(inert(cells[i]), line, i == 0);
        }
      }
      out.append(line.append('\n'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void finish() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object inert(@Nullable Object cell) {
    return cell instanceof String text && FORMULA.matcher(text).lookingAt() ? "'" + text : cell;
  }
}

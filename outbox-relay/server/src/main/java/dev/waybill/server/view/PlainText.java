package dev.waybill.server.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Renders a page for a terminal. */
public final class PlainText {
  /** A key or a cause must not be able to move the cursor, or to pass for a line of the report. */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}]");

  private static final int WIDEST_PADDING = 60;

  private PlainText() {}

  public static String of(Page page) {
    StringBuilder text = new StringBuilder();
    text.append(Layout.words(page.verdict()).toUpperCase(Locale.ROOT)).append(": ");
    text.append(printable(page.summary())).append('\n');
    for (Page.Table table : page.tables()) {
      List<List<String>> lines = new ArrayList<>();
      if (!table.columns().isEmpty()) {
        lines.add(table.columns().stream().map(name -> name.toUpperCase(Locale.ROOT)).toList());
      }
      table.rows().forEach(row -> lines.add(row.stream().map(c -> printable(c.text())).toList()));
      text.append('\n').append(table.title()).append('\n');
      align(lines, text);
    }
    return text.toString();
  }

  private static void align(List<List<String>> lines, StringBuilder text) {
    int[] widths = new int[lines.getFirst().size()];
    for (List<String> line : lines) {
      Arrays.setAll(
          widths, i -> Math.max(widths[i], Math.min(WIDEST_PADDING, line.get(i).length())));
    }
    for (List<String> line : lines) {
      StringBuilder padded = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = line.get(i);
        padded.append("  ").append(cell).append(" ".repeat(Math.max(0, widths[i] - cell.length())));
      }
      text.append(padded.toString().stripTrailing()).append('\n');
    }
  }

  private static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(c -> String.format("\\\\u%04x", c.group().codePointAt(0)));
  }
}

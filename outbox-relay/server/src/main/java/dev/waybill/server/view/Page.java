package dev.waybill.server.view;

import dev.waybill.server.access.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A report laid out for reading. All its text is plain, and a renderer must escape it. */
public record Page(Verdict verdict, String summary, List<Table> tables) {

  /** A table without column names lists labels and their values. */
  public record Table(String title, List<String> columns, List<List<Cell>> rows) {}

  /**
   * A value as text.
   *
   * @param link the console's page about it
   * @param tone good, warning or bad, for a value that is a judgement
   */
  public record Cell(String text, @Nullable String link, @Nullable String tone) {}
}

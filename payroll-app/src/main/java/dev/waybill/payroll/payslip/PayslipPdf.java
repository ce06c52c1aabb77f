package dev.waybill.payroll.payslip;

import com.lowagie.text.Document;
import com.lowagie.text.Element;
import com.lowagie.text.Font;
import com.lowagie.text.PageSize;
import com.lowagie.text.Paragraph;
import com.lowagie.text.Phrase;
import com.lowagie.text.Rectangle;
import com.lowagie.text.pdf.BaseFont;
import com.lowagie.text.pdf.PdfPCell;
import com.lowagie.text.pdf.PdfPTable;
import com.lowagie.text.pdf.PdfWriter;
import java.awt.Color;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Lays a payslip out on A4. The font is embedded, since PDF's own cannot spell many names. */
public final class PayslipPdf {
  private static final String FONTS = "net/sf/jasperreports/fonts/dejavu/";
  private static final Color INK = new Color(0x17252f);
  private static final Color MUTED = new Color(0x5b6b77);
  private static final Color ACCENT = new Color(0x0b7563);
  private static final Color RULE = new Color(0xdfe5ea);

  private final BaseFont plain;
  private final BaseFont bold;
  private final List<String> undrawn = new ArrayList<>();

  private PayslipPdf() throws IOException {
    plain = BaseFont.createFont(FONTS + "DejaVuSans.ttf", BaseFont.IDENTITY_H, BaseFont.EMBEDDED);
    bold =
        BaseFont.createFont(FONTS + "DejaVuSans-Bold.ttf", BaseFont.IDENTITY_H, BaseFont.EMBEDDED);
  }

  public static byte[] of(PayslipSheet sheet) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Document document = new Document(PageSize.A4, 56, 56, 56, 56)) {
      PdfWriter.getInstance(document, bytes);
      document.addTitle("Payslip for " + sheet.month() + ": " + sheet.payee().name());
      document.open();
      new PayslipPdf().write(sheet, document);
    }
    return bytes.toByteArray();
  }

  private void write(PayslipSheet sheet, Document document) {
    document.add(
        new Paragraph(
            text(
                (sheet.issued() ? "Payslip for " : "Draft, not issued: payslip for ")
                    + sheet.month(),
                bold,
                11,
                ACCENT)));
    PdfPTable facts = table();
    facts.setSpacingBefore(0);
    PdfPCell name = cell(text(sheet.payee().name(), bold, 18, INK), Element.ALIGN_LEFT);
    name.setColspan(3);
    name.setBorder(Rectangle.NO_BORDER);
    name.setPaddingBottom(20);
    facts.addCell(name);
    for (PayslipSheet.Row fact : sheet.facts()) {
      PdfPCell cell = cell(new Phrase(), Element.ALIGN_LEFT);
      cell.addElement(text(fact.label(), plain, 8, MUTED));
      cell.addElement(text(fact.value(), plain, 10, INK));
      cell.setBorder(Rectangle.NO_BORDER);
      facts.addCell(cell);
    }
    document.add(facts);
    sheet.sections().forEach(section -> document.add(section(section)));
    if (!undrawn.isEmpty()) {
      String note =
          "Each □ is a character that this font lacks. In order, they are %s. The payslip's web page shows them."
              .formatted(String.join(" ", undrawn));
      Paragraph footnote = new Paragraph(text(note, plain, 8, MUTED));
      footnote.setSpacingBefore(20);
      document.add(footnote);
    }
  }

  private PdfPTable section(PayslipSheet.Section section) {
    PdfPTable table = table();
    PdfPCell title = cell(text(section.title(), bold, 11, ACCENT), Element.ALIGN_LEFT);
    title.setColspan(3);
    table.addCell(title);
    for (PayslipSheet.Row row : section.rows()) {
      BaseFont font = row.total() ? bold : plain;
      table.addCell(cell(text(row.label(), font, 10, INK), Element.ALIGN_LEFT));
      table.addCell(cell(text(row.detail(), plain, 9, MUTED), Element.ALIGN_LEFT));
      table.addCell(cell(text(row.value(), font, 10, INK), Element.ALIGN_RIGHT));
    }
    return table;
  }

  private static PdfPTable table() {
    PdfPTable table = new PdfPTable(new float[] {3, 3, 2});
    table.setWidthPercentage(100);
    table.setSpacingBefore(20);
    return table;
  }

  private static PdfPCell cell(Phrase text, int alignment) {
    PdfPCell cell = new PdfPCell(text);
    cell.setHorizontalAlignment(alignment);
    // Without a direction, Hebrew and Arabic are drawn backwards.
    cell.setRunDirection(PdfWriter.RUN_DIRECTION_LTR);
    cell.setBorder(Rectangle.BOTTOM);
    cell.setBorderColor(RULE);
    cell.setPadding(0);
    cell.setPaddingTop(4);
    cell.setPaddingBottom(7);
    return cell;
  }

  /** A character that the font lacks would vanish, so it shows as a box and is named at the end. */
  private Phrase text(String text, BaseFont font, float size, Color colour) {
    StringBuilder shown = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      if (font.charExists(character)) {
        shown.appendCodePoint(character);
      } else {
        shown.append('□');
        undrawn.add("U+%04X".formatted(character));
      }
    }
    return new Phrase(shown.toString(), new Font(font, size, Font.NORMAL, colour));
  }
}

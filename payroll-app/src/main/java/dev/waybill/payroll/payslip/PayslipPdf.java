package dev.waybill.payroll.payslip;

import dev.waybill.payroll.payslip.PdfText.Face;
import java.awt.Color;
import java.io.ByteArrayOutputStream;
import org.openpdf.text.Document;
import org.openpdf.text.Element;
import org.openpdf.text.PageSize;
import org.openpdf.text.Paragraph;
import org.openpdf.text.Phrase;
import org.openpdf.text.Rectangle;
import org.openpdf.text.pdf.PdfPCell;
import org.openpdf.text.pdf.PdfPTable;
import org.openpdf.text.pdf.PdfWriter;

/** Lays a payslip out on A4. The fonts are embedded, since PDF's own cannot spell many names. */
public final class PayslipPdf {
  private static final Color INK = new Color(0x17252f);
  private static final Color MUTED = new Color(0x5b6b77);
  private static final Color ACCENT = new Color(0x0b7563);
  private static final Color RULE = new Color(0xdfe5ea);

  private final PdfText text = new PdfText();

  private PayslipPdf() {}

  public static byte[] of(PayslipSheet sheet) {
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
            text.set(
                (sheet.issued() ? "Payslip for " : "Draft, not issued: payslip for ")
                    + sheet.month(),
                Face.BOLD,
                11,
                ACCENT)));
    PdfPTable facts = table();
    facts.setSpacingBefore(0);
    PdfPCell name = cell(text.set(sheet.payee().name(), Face.BOLD, 18, INK), Element.ALIGN_LEFT);
    name.setColspan(3);
    name.setBorder(Rectangle.NO_BORDER);
    name.setPaddingBottom(20);
    facts.addCell(name);
    for (PayslipSheet.Row fact : sheet.facts()) {
      PdfPCell cell = cell(new Phrase(), Element.ALIGN_LEFT);
      cell.addElement(text.set(fact.label(), Face.PLAIN, 8, MUTED));
      cell.addElement(text.set(fact.value(), Face.PLAIN, 10, INK));
      cell.setBorder(Rectangle.NO_BORDER);
      facts.addCell(cell);
    }
    document.add(facts);
    sheet.sections().forEach(section -> document.add(section(section)));
    if (!text.undrawn().isEmpty()) {
      String note =
          "Each □ is a character that this document's fonts lack. In order, they are %s. The payslip's web page shows them."
              .formatted(String.join(" ", text.undrawn()));
      Paragraph footnote = new Paragraph(text.set(note, Face.PLAIN, 8, MUTED));
      footnote.setSpacingBefore(20);
      document.add(footnote);
    }
  }

  private PdfPTable section(PayslipSheet.Section section) {
    PdfPTable table = table();
    PdfPCell title = cell(text.set(section.title(), Face.BOLD, 11, ACCENT), Element.ALIGN_LEFT);
    title.setColspan(3);
    table.addCell(title);
    for (PayslipSheet.Row row : section.rows()) {
      Face face = row.total() ? Face.BOLD : Face.PLAIN;
      table.addCell(cell(text.set(row.label(), face, 10, INK), Element.ALIGN_LEFT));
      table.addCell(cell(text.set(row.detail(), Face.PLAIN, 9, MUTED), Element.ALIGN_LEFT));
      table.addCell(cell(text.set(row.value(), face, 10, INK), Element.ALIGN_RIGHT));
    }
    return table;
  }

  private static PdfPTable table() {
    PdfPTable table = new PdfPTable(new float[] {3, 3, 2});
    table.setWidthPercentage(100);
    table.setSpacingBefore(20);
    return table;
  }

  private static PdfPCell cell(Phrase phrase, int alignment) {
    PdfPCell cell = new PdfPCell(phrase);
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
}

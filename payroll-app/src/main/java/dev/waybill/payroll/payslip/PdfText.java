package dev.waybill.payroll.payslip;

import java.awt.Color;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.openpdf.text.Chunk;
import org.openpdf.text.Font;
import org.openpdf.text.Phrase;
import org.openpdf.text.pdf.BaseFont;

/** Sets one document's text, each character in the first font that has it. */
final class PdfText {
  enum Face {
    PLAIN("net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf"),
    BOLD("net/sf/jasperreports/fonts/dejavu/DejaVuSans-Bold.ttf"),
    HAN_AND_KANA("fonts/ttf/NotoSansSC/NotoSansSC-Regular.ttf");

    private final String resource;

    Face(String resource) {
      this.resource = resource;
    }

    /** OpenPDF reads a font when first asked, keeps it, and embeds only the glyphs in use. */
    private BaseFont font() {
      try {
        return BaseFont.createFont(resource, BaseFont.IDENTITY_H, BaseFont.EMBEDDED);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final List<String> undrawn = new ArrayList<>();

  /** A character that every font lacks would vanish, so it shows as a box. */
  Phrase set(String text, Face face, float size, Color colour) {
    BaseFont usual = face.font();
    Phrase phrase = new Phrase("", new Font(usual, size, Font.NORMAL, colour));
    List<Chunk> runs = new ArrayList<>();
    Chunk run = null;
    for (int character : text.codePoints().toArray()) {
      BaseFont font = usual.charExists(character) ? usual : substituteFor(character);
      if (run == null || !font.equals(run.getFont().getBaseFont())) {
        run = new Chunk("", new Font(font, size, Font.NORMAL, colour));
        runs.add(run);
      }
      if (font.charExists(character)) {
        run.append(Character.toString(character));
      } else {
        run.append("□");
        undrawn.add("U+%04X".formatted(character));
      }
    }
    phrase.addAll(runs);
    return phrase;
  }

  /** The code points of the boxes so far, in order. */
  List<String> undrawn() {
    return undrawn;
  }

  private static BaseFont substituteFor(int character) {
    BaseFont plain = Face.PLAIN.font();
    return !plain.charExists(character) && Face.HAN_AND_KANA.font().charExists(character)
        ? Face.HAN_AND_KANA.font()
        : plain;
  }
}

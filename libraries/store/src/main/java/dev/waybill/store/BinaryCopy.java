package dev.waybill.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.util.ByteConverter;

/**
 * Inserts rows by binary {@code COPY}. PostgreSQL parses no text then, and writes one WAL record
 * for a page of rows, which also spares the WAL sender that reads them all.
 */
public final class BinaryCopy {
  /** The signature, no flags and no extension. */
  private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long EPOCH_SECOND = EPOCH_DAY * 24 * 60 * 60;

  private ByteBuffer buffer = ByteBuffer.allocate(1 << 16).put(HEADER);

  private BinaryCopy() {}

  /**
   * Copies each item's values into "table (column, …)", and returns the number of rows. Nothing is
   * cast, so each value must have its column's type: {@code String} or an enum for text and json,
   * {@code Integer}, {@code Long}, {@code BigDecimal}, {@code Boolean}, {@code UUID}, {@code
   * LocalDate}, or {@code Instant} for timestamptz.
   */
  public static <T> long into(
      Connection connection,
      String target,
      Collection<T> items,
      Function<T, @Nullable Object[]> valuesOf)
      throws SQLException {
    if (items.isEmpty()) {
      return 0;
    }
    var copy = new BinaryCopy();
    for (T item : items) {
      copy.row(valuesOf.apply(item));
    }
    ByteBuffer rows = copy.room(2).putShort((short) -1);
    try {
      return connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "COPY " + target + " FROM STDIN (FORMAT binary)",
              new ByteArrayInputStream(rows.array(), rows.arrayOffset(), rows.position()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void row(@Nullable Object[] values) {
    room(2).putShort((short) values.length);
    for (Object value : values) {
      write(value);
    }
  }

  private void write(@Nullable Object value) {
    switch (value) {
      case null -> room(4).putInt(-1);
      case String text -> bytes(text.getBytes(UTF_8));
      case BigDecimal number -> numeric(number);
      case UUID id ->
          field(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
      case Instant time -> {
        long micros = Math.multiplyExact(time.getEpochSecond() - EPOCH_SECOND, 1_000_000);
        field(8).putLong(micros + time.getNano() / 1000);
      }
      case LocalDate date -> field(4).putInt(Math.toIntExact(date.toEpochDay() - EPOCH_DAY));
      case Integer number -> field(4).putInt(number);
      case Long number -> field(8).putLong(number);
      case Boolean flag -> field(1).put((byte) (flag ? 1 : 0));
      case Enum<?> constant -> write(constant.name());
      default -> throw new IllegalArgumentException("Cannot copy a " + value.getClass().getName());
    }
  }

  /** The driver's encoder divides big integers, which ordinary amounts of money can do without. */
  private void numeric(BigDecimal number) {
    if (number.scale() != 2 || number.precision() > 10) {
      bytes(ByteConverter.numeric(number));
      return;
    }
    long hundredths = Math.abs(number.movePointRight(2).longValue());
    // Three digits in base 10,000, the first of weight 1; the sign; and two decimals shown.
    field(14)
        .putShort((short) 3)
        .putShort((short) 1)
        .putShort((short) (number.signum() < 0 ? 0x4000 : 0))
        .putShort((short) 2)
        .putShort((short) (hundredths / 1_000_000))
        .putShort((short) (hundredths / 100 % 10_000))
        .putShort((short) (hundredths % 100 * 100));
  }

  private void bytes(byte[] bytes) {
    field(bytes.length).put(bytes);
  }

  private ByteBuffer field(int length) {
    return room(4 + length).putInt(length);
  }

  private ByteBuffer room(int length) {
    if (buffer.remaining() < length) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + length).put(buffer.flip());
    }
    return buffer;
  }
}

package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.servers.SharedServers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BinaryCopyTest {
  @AutoClose final Connection connection;

  BinaryCopyTest() throws SQLException {
    connection = DriverManager.getConnection(SharedServers.newDatabaseUrl());
  }

  @Test
  void everyTypeArrivesAsItWasGiven() throws SQLException {
    Sql.execute(
        connection,
        """
        SET timezone = 'UTC';
        CREATE TABLE t (a text, b text, c json, d integer, e bigint, f boolean, g uuid, h date,
                        i timestamptz, j text)
        """);
    Object[] row = {
      "Zoë\\N\t\n",
      DayOfWeek.MONDAY,
      "[1]",
      -7,
      1L << 40,
      true,
      new UUID(-1, 2),
      LocalDate.of(1999, 12, 31),
      Instant.parse("1970-01-01T00:00:01.000002999Z"),
      null
    };

    BinaryCopy.into(connection, "t", List.of(1), _ -> row);

    assertThat(texts("SELECT concat_ws('|', a, b, c, d, e, f, g, h, i, j IS NULL) FROM t"))
        .containsExactly(
            "Zoë\\N\t\n|MONDAY|[1]|-7|1099511627776|t|ffffffff-ffff-ffff-0000-000000000002"
                + "|1999-12-31|1970-01-01 00:00:01.000002+00|t");
  }

  @Test
  void decimalsKeepEveryDigit() throws SQLException {
    Sql.execute(connection, "CREATE TABLE t (line serial, amount numeric)");
    var random = new Random(7);
    List<BigDecimal> amounts =
        Stream.generate(() ->
                new BigDecimal(
                    new BigInteger(random.nextInt(90), random),
                    random.nextBoolean() ? 2 : random.nextInt(-6, 12)))
            .map(amount -> random.nextBoolean() ? amount : amount.negate())
            .limit(20_000)
            .toList();

    BinaryCopy.into(connection, "t (amount)", amounts, amount -> new Object[] {amount});

    assertThat(texts("SELECT amount::text FROM t ORDER BY line"))
        .isEqualTo(amounts.stream().map(BigDecimal::toPlainString).toList());
  }

  @Test
  void anUnknownTypeIsRefusedWithoutItsValue() {
    assertThatThrownBy(() -> BinaryCopy.into(connection, "t", List.of(3.14), x -> new Object[] {x}))
        .hasMessage("Cannot copy a java.lang.Double");
  }

  private List<String> texts(String sql) throws SQLException {
    return Sql.query(connection, sql, row -> row.getString(1));
  }
}

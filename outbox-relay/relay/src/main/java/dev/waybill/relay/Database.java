package dev.waybill.relay;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** How the relay reaches PostgreSQL. Its text never holds the password. */
public final class Database {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "ApplicationName",
          "waybill-relay",
          "connectTimeout",
          "5",
          "loginTimeout",
          "8",
          "socketTimeout",
          "60",
          "tcpKeepAlive",
          "true");

  /** A standby has no slot of the relay's, and the server's detail lines quote rows. */
  private static final Map<String, String> FIXED =
      Map.of("targetServerType", "primary", "logServerErrorDetail", "false");

  private static final Set<String> REFUSED = Set.of("replication", "readOnly");

  private static final Pattern URL =
      Pattern.compile(
          "jdbc:postgresql://([\\w.-]+|\\[[\\w:.%]+])(:\\d{1,5})?(,([\\w.-]+|\\[[\\w:.%]+])(:\\d{1,5})?)*/[^/?&;=]*(\\?.*)?");

  private final Map<String, String> settings;

  /**
   * Reads a JDBC URL.
   *
   * @param properties more settings of the JDBC driver, by name in any case; the URL's win
   * @throws IllegalArgumentException if the URL is not PostgreSQL's, or a setting breaks a promise
   */
  public Database(String url, Map<String, String> properties) {
    Properties given = new Properties();
    properties.forEach((name, value) -> given.put(driverName(name), value));
    // The driver logs a URL that it rejects, password and all.
    Properties parsed = URL.matcher(url).matches() ? Driver.parseURL(url, given) : null;
    if (parsed == null) {
      throw new IllegalArgumentException(
          "The relay's database URL must look like jdbc:postgresql://HOST:PORT/DATABASE?user=NAME");
    }
    settings = new HashMap<>(DEFAULTS);
    for (String name : parsed.stringPropertyNames()) {
      String value = parsed.getProperty(name, "");
      if (REFUSED.contains(name) || !FIXED.getOrDefault(name, value).equals(value)) {
        throw new IllegalArgumentException(
            "The JDBC setting '" + name + "' would break the relay's promises. Remove it.");
      }
      settings.put(name, value);
    }
    settings.putAll(FIXED);
  }

  private Database(Map<String, String> settings) {
    this.settings = settings;
  }

  private static String driverName(String name) {
    String wanted = name.replaceAll("[-_.]", "").toLowerCase(Locale.ROOT);
    for (PGProperty property : PGProperty.values()) {
      if (property.getName().toLowerCase(Locale.ROOT).equals(wanted)) {
        return property.getName();
      }
    }
    throw new IllegalArgumentException("The PostgreSQL driver has no setting '" + name + "'.");
  }

  /** One for each host of the URL, so that all of a leader's connections go to the same one. */
  public List<Database> hosts() {
    String[] hosts = setting(PGProperty.PG_HOST).split(",", -1);
    String[] ports = setting(PGProperty.PG_PORT).split(",", -1);
    List<Database> each = new ArrayList<>();
    for (int i = 0; i < hosts.length; i++) {
      Map<String, String> single = new HashMap<>(settings);
      single.put(PGProperty.PG_HOST.getName(), hosts[i]);
      single.put(PGProperty.PG_PORT.getName(), ports[i]);
      each.add(new Database(single));
    }
    return each;
  }

  /** Opens a new connection for each call. */
  public DataSource dataSource() {
    PGSimpleDataSource dataSource = new PGSimpleDataSource();
    settings.forEach((name, value) -> {
      PGProperty property = PGProperty.forName(name);
      if (property != null) {
        dataSource.setProperty(property, value);
      }
    });
    dataSource.setUser(settings.get(PGProperty.USER.getName()));
    dataSource.setPassword(settings.get(PGProperty.PASSWORD.getName()));
    return dataSource;
  }

  public Connection connect() throws SQLException {
    return dataSource().getConnection();
  }

  /** The driver's settings, with the password, and with PGHOST, PGPORT and PGDBNAME. */
  public Map<String, String> settings() {
    return Map.copyOf(settings);
  }

  private String setting(PGProperty property) {
    return settings.getOrDefault(property.getName(), "");
  }

  @Override
  public String toString() {
    return "%s:%s/%s"
        .formatted(
            setting(PGProperty.PG_HOST),
            setting(PGProperty.PG_PORT),
            setting(PGProperty.PG_DBNAME));
  }
}

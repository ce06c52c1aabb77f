package dev.waybill.relay.postgres;

import dev.waybill.relay.protocol.UsedTopics;
import dev.waybill.store.Sql;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The list in {@code waybill.relay.topics}, for one term. */
public final class PostgresTopics implements UsedTopics {
  private final Session session;
  private final Set<String> stored = new HashSet<>();

  public PostgresTopics(Session session) {
    this.session = session;
  }

  @Override
  public List<String> all() {
    List<String> topics =
        session.query("SELECT unnest(topics) FROM waybill.relay", row -> row.getString(1));
    stored.addAll(topics);
    return topics;
  }

  @Override
  public void add(Collection<String> topics) {
    if (stored.addAll(topics)) {
      Object names = stored.toArray(String[]::new);
      String sql =
          "UPDATE waybill.relay SET topics = ARRAY(SELECT unnest(topics) UNION SELECT"
              + " unnest(?::text[]))";
      session.locally(connection -> Sql.execute(connection, sql, names));
    }
  }
}

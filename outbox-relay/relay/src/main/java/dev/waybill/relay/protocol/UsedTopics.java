package dev.waybill.relay.protocol;

import java.util.Collection;
import java.util.List;

/** The event topics that this database's relays have ever written to. For the leader alone. */
public interface UsedTopics {

  List<String> all();

  /** Comes before the first write to any of them. */
  void add(Collection<String> topics);
}

package dev.waybill.server.doctor;

import dev.waybill.events.Topics;
import dev.waybill.server.access.Cluster;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;

/** Whether Kafka keeps what it has acknowledged, and ends transactions safely. */
record ClusterChecks(Cluster cluster, Topics topics, List<Check> checks) {

  void run() {
    Collection<Node> brokers = Cluster.await(cluster.admin().describeCluster().nodes());
    checks.add(
        Check.advise(
            "brokers",
            brokers.size() >= 3,
            Integer.toString(brokers.size()),
            "Use three or more in production, so that an event outlives a broker's disk."));
    transactionVersion();
    readRights();
    Map<String, String> settings =
        cluster.settings(ConfigResource.Type.BROKER, brokers.iterator().next().idString());
    int replicas = Math.min(3, brokers.size());
    between(settings, "default.replication.factor", replicas, brokers.size());
    between(settings, "transaction.state.log.replication.factor", replicas, brokers.size());
    between(settings, "min.insync.replicas", replicas == 3 ? 2 : 1, brokers.size());
    transactionBackoff(settings);
    String unclean = settings.getOrDefault("unclean.leader.election.enable", "false");
    checks.add(
        Check.require(
            "unclean.leader.election.enable",
            unclean.equals("false"),
            unclean,
            "Set it to false: an unclean election loses acknowledged records."));
  }

  private void transactionBackoff(Map<String, String> settings) {
    String name = "add.partitions.to.txn.retry.backoff.ms";
    String millis = settings.get(name);
    if (millis != null) {
      checks.add(
          Check.advise(
              name,
              Integer.parseInt(millis) <= 5,
              millis,
              "Set it to 1: a transaction that follows another at once can wait this long."));
    }
  }

  private void transactionVersion() {
    var feature =
        Cluster.await(cluster.admin().describeFeatures().featureMetadata())
            .finalizedFeatures()
            .get("transaction.version");
    int version = feature == null ? 0 : feature.maxVersionLevel();
    checks.add(
        Check.require(
            "transaction.version",
            version >= 2,
            Integer.toString(version),
            "Below 2, a delayed commit can end a later transaction (KAFKA-17754). On Kafka 4:"
                + " kafka-features.sh upgrade --feature transaction.version=2"));
  }

  private void readRights() {
    List<String> own =
        Cluster.await(cluster.admin().listTopics().names()).stream()
            .filter(name -> name.startsWith(topics.prefix()) || topics.routes().containsValue(name))
            .toList();
    var withRights = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    List<String> unreadable =
        Cluster.await(cluster.admin().describeTopics(own, withRights).allTopicNames())
            .values()
            .stream()
            .filter(topic -> topic.authorizedOperations() != null)
            .filter(topic -> topic.authorizedOperations().contains(AclOperation.WRITE))
            .filter(topic -> !topic.authorizedOperations().contains(AclOperation.READ))
            .map(TopicDescription::name)
            .sorted()
            .toList();
    checks.add(
        Check.require(
            "topic rights",
            unreadable.isEmpty(),
            unreadable.isEmpty() ? "Read wherever it has Write" : "no Read on " + unreadable,
            "Allow Read on those topics: a takeover has to see which transactions are open"
                + " there."));
  }

  private void between(Map<String, String> settings, String name, int least, int brokers) {
    int value = Integer.parseInt(settings.getOrDefault(name, "1"));
    checks.add(
        Check.require(
            name,
            value >= least && value <= brokers,
            Integer.toString(value),
            "Set it to %d for this cluster of %d broker(s).".formatted(least, brokers)));
  }
}

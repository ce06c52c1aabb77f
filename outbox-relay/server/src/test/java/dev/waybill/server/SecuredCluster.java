package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.server.access.Cluster;
import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A broker with TLS, SCRAM and ACLs. Its plaintext listener is the administrator's. */
final class SecuredCluster implements AutoCloseable {
  final String password = UUID.randomUUID().toString();
  final String address = Ports.LOOPBACK + ":" + Ports.free();
  final KafkaServer broker;
  private final Path keys;
  private final Admin admin;

  SecuredCluster(Path dir) throws Exception {
    keys = dir.resolve("broker.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:" + Ports.LOOPBACK,
                "-keystore",
                keys.toString(),
                "-storepass",
                password)
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("keytool.log").toFile())
            .start();
    assertThat(keytool.waitFor()).isZero();
    broker =
        KafkaServer.start(
            dir,
            Map.of(
                "listeners", "SASL_SSL://" + address,
                "ssl.keystore.type", "PKCS12",
                "ssl.keystore.location", keys.toString(),
                "ssl.keystore.password", password,
                "sasl.enabled.mechanisms", "SCRAM-SHA-512",
                "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
                    "org.apache.kafka.common.security.scram.ScramLoginModule required;",
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users", "User:ANONYMOUS"));
    admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
  }

  /** Returns the client settings of a new user, who may do nothing yet. */
  Map<String, String> addUser(String name, String settingPrefix) {
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    Cluster.await(
        admin
            .alterUserScramCredentials(
                List.of(new UserScramCredentialUpsertion(name, scram, password)))
            .all());
    return Map.of(
        settingPrefix + "security.protocol",
        "SASL_SSL",
        settingPrefix + "sasl.mechanism",
        "SCRAM-SHA-512",
        settingPrefix + "sasl.jaas.config",
        "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"%s\" password=\"%s\";"
            .formatted(name, password),
        settingPrefix + "ssl.truststore.type",
        "PKCS12",
        settingPrefix + "ssl.truststore.location",
        keys.toString(),
        settingPrefix + "ssl.truststore.password",
        password);
  }

  void allow(String user, ResourceType type, String prefix, AclOperation... operations) {
    var resources =
        new ResourcePattern(
            type,
            prefix,
            type == ResourceType.CLUSTER ? PatternType.LITERAL : PatternType.PREFIXED);
    List<AclBinding> rules =
        Stream.of(operations)
            .map(op ->
                new AclBinding(
                    resources,
                    new AccessControlEntry("User:" + user, "*", op, AclPermissionType.ALLOW)))
            .toList();
    Cluster.await(admin.createAcls(rules).all());
  }

  @Override
  public void close() {
    admin.close();
    broker.kill();
  }
}

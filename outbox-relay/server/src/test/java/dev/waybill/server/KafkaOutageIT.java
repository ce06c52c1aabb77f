package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.Ports;
import dev.waybill.servers.SharedServers;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class KafkaOutageIT {
  @Test
  void aSilentBrokerFailsHealthAndVerifyButNotLiveness() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
      List<String> where =
          List.of(
              "--database-url",
              SharedServers.newDatabaseUrl(),
              "--kafka",
              Ports.LOOPBACK + ":" + silent.getLocalPort());
      Function<String, List<String>> command =
          name -> Stream.concat(Stream.of(name), where.stream()).toList();
      try (RelayProgram relay = new RelayProgram(command.apply("relay"), Map.of())) {
        relay.awaitBody("/actuator/prometheus", "waybill_relay_advancing 0.0");
        relay.awaitBody(
            "/actuator/prometheus",
            "waybill_status_reachable{system=\"kafka\"} 0.0",
            "waybill_status_reachable{system=\"database\"} 1.0");
        assertThat(relay.send("GET", "/actuator/health").statusCode()).isEqualTo(503);
        assertThat(relay.send("GET", "/actuator/health/liveness").statusCode()).isEqualTo(200);
      }
      Answer verify = Answer.of(command.apply("verify"));
      assertThat(verify.err()).startsWith("Kafka: TimeoutException");
      assertThat(verify.exitCode()).isEqualTo(2);
    }
  }
}

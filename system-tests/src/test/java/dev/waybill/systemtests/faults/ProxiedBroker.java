package dev.waybill.systemtests.faults;

import dev.waybill.servers.KafkaServer;
import dev.waybill.servers.Ports;
import dev.waybill.systemtests.harness.TcpProxy;
import java.nio.file.Path;
import java.util.Map;

/** A broker with a second listener, whose clients are told to come through a proxy. */
final class ProxiedBroker implements AutoCloseable {
  private final String direct = address(Ports.free());
  private final int behindProxy = Ports.free();
  private final TcpProxy proxy = new TcpProxy(behindProxy);
  private final KafkaServer server;

  ProxiedBroker(Path dir) {
    String listeners = "DIRECT://" + direct + ",PROXIED://";
    server =
        KafkaServer.start(
            dir,
            Map.of(
                "listeners",
                listeners + address(behindProxy),
                "advertised.listeners",
                listeners + proxied(),
                "listener.security.protocol.map",
                "DIRECT:PLAINTEXT,PROXIED:PLAINTEXT",
                "inter.broker.listener.name",
                "DIRECT"));
  }

  String direct() {
    return direct;
  }

  String proxied() {
    return address(proxy.port());
  }

  TcpProxy proxy() {
    return proxy;
  }

  @Override
  public void close() {
    proxy.close();
    server.kill();
  }

  private static String address(int port) {
    return Ports.LOOPBACK + ":" + port;
  }
}

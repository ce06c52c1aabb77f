package dev.waybill.systemtests.harness;

import dev.waybill.servers.Ports;
import java.time.Duration;
import java.util.Map;

/** Two ways into a broker. Clients of the second are told to keep coming through a proxy. */
public final class ProxiedListener implements AutoCloseable {
  private final String direct = address(Ports.free());
  private final int behindProxy = Ports.free();
  private final TcpProxy proxy;

  public ProxiedListener(Duration roundTrip) {
    proxy = new TcpProxy(behindProxy, roundTrip);
  }

  public Map<String, String> brokerProperties() {
    String listeners = "DIRECT://" + direct + ",PROXIED://";
    return Map.of(
        "listeners",
        listeners + address(behindProxy),
        "advertised.listeners",
        listeners + proxied(),
        "listener.security.protocol.map",
        "DIRECT:PLAINTEXT,PROXIED:PLAINTEXT",
        "inter.broker.listener.name",
        "DIRECT");
  }

  public String direct() {
    return direct;
  }

  public String proxied() {
    return address(proxy.port());
  }

  public TcpProxy proxy() {
    return proxy;
  }

  @Override
  public void close() {
    proxy.close();
  }

  private static String address(int port) {
    return Ports.LOOPBACK + ":" + port;
  }
}

package dev.waybill.systemtests.faults;

import dev.waybill.servers.KafkaServer;
import dev.waybill.systemtests.harness.Closer;
import dev.waybill.systemtests.harness.ProxiedListener;
import dev.waybill.systemtests.harness.TcpProxy;
import java.nio.file.Path;
import java.time.Duration;

/** A broker with a second listener, whose clients are told to come through a proxy. */
final class ProxiedBroker extends Closer {
  private final ProxiedListener listener = own(new ProxiedListener(Duration.ZERO));

  ProxiedBroker(Path dir) {
    own(KafkaServer.start(dir, listener.brokerProperties())::kill);
  }

  String direct() {
    return listener.direct();
  }

  String proxied() {
    return listener.proxied();
  }

  TcpProxy proxy() {
    return listener.proxy();
  }
}

package dev.waybill.systemtests.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.systemtests.harness.TcpProxy.Scope;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TcpProxyTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @AutoClose private final ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
  @AutoClose private final TcpProxy proxy = new TcpProxy(server.getLocalPort());
  @AutoClose private final Ends plain = connect("\0user\0app\0");
  @AutoClose private final Ends replication = connect("\0user\0app\0replication\0database\0");

  TcpProxyTest() throws IOException {}

  @Test
  void resetsOnlyTheConnectionsInScope() throws IOException {
    proxy.refuse(Scope.REPLICATION);

    assertThatThrownBy(() -> replication.client.getInputStream().read())
        .isInstanceOf(SocketException.class);
    plain.server.getOutputStream().write(42);
    assertThat(plain.client.getInputStream().read()).isEqualTo(42);
  }

  @Test
  void aBlackHoleHoldsBackDataAndCloseUntilHealed() throws IOException {
    proxy.blackHole(Scope.ALL);
    plain.server.getOutputStream().write(42);
    plain.server.close();
    proxy.admitNew();
    connect("through").close();

    plain.client.setSoTimeout(200);
    assertThatThrownBy(() -> plain.client.getInputStream().read())
        .isInstanceOf(SocketTimeoutException.class);

    proxy.heal();
    plain.client.setSoTimeout(0);
    assertThat(plain.client.getInputStream().readAllBytes()).containsExactly(42);
  }

  @Test
  void aDistantServerGetsEveryByteInOrderBeforeTheClose() throws IOException {
    byte[] sent = new byte[500_000];
    new Random(1).nextBytes(sent);
    try (var distant = new TcpProxy(server.getLocalPort(), Duration.ofMillis(100));
        var ends = new Ends(new Socket(LOOPBACK, distant.port()), server.accept())) {
      var stopwatch = new Stopwatch();
      ends.server.getOutputStream().write(42);
      assertThat(ends.client.getInputStream().read()).isEqualTo(42);
      assertThat(stopwatch.elapsed()).isGreaterThanOrEqualTo(Duration.ofMillis(50));

      ends.client.getOutputStream().write(sent);
      ends.client.close();
      assertThat(ends.server.getInputStream().readAllBytes()).isEqualTo(sent);
    }
  }

  private Ends connect(String opening) throws IOException {
    var ends = new Ends(new Socket(LOOPBACK, proxy.port()), server.accept());
    ends.client.getOutputStream().write(opening.getBytes(US_ASCII));
    assertThat(ends.server.getInputStream().readNBytes(opening.length()))
        .asString(US_ASCII)
        .isEqualTo(opening);
    return ends;
  }

  private record Ends(Socket client, Socket server) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      client.close();
      server.close();
    }
  }
}

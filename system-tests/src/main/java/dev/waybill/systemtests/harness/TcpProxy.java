package dev.waybill.systemtests.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waybill.servers.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;

/** Stands between a client and a server on loopback, and fails as networks do. */
public final class TcpProxy implements AutoCloseable {
  /** The connections that a fault strikes. */
  public enum Scope {
    ALL,
    /** PostgreSQL's replication connections, known by their start-up message. */
    REPLICATION
  }

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener;
  private final Set<Link> links = new HashSet<>();
  private Consumer<Link> fault = _ -> {};
  private final Duration oneWay;
  private volatile int target;

  public TcpProxy(int targetPort) {
    this(targetPort, Duration.ZERO);
  }

  /** Adds to the time of every round trip, as distance does, and does not limit the rate. */
  public TcpProxy(int targetPort, Duration roundTrip) {
    oneWay = roundTrip.dividedBy(2);
    target = targetPort;
    listener = Failable.get(() -> new ServerSocket(Ports.free(), 50, LOOPBACK));
    spawn(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Sends new connections to another server, as a moved virtual address does. */
  public void retarget(int targetPort) {
    target = targetPort;
  }

  /** Resets connections, those that are open and those to come. */
  public void refuse(Scope scope) {
    strike(scope, Link::reset);
  }

  /** Silences connections, those that are open and those to come. Not even a close gets through. */
  public void blackHole(Scope scope) {
    strike(scope, link -> link.silent = true);
  }

  /** Lets new connections through. Silenced ones stay silent. */
  public synchronized void admitNew() {
    fault = _ -> {};
  }

  /** Lets everything through, with what silenced connections had sent meanwhile. */
  public synchronized void heal() {
    admitNew();
    links.forEach(link -> link.silent = false);
    notifyAll();
  }

  @Override
  public void close() {
    Failable.run(listener::close);
    refuse(Scope.ALL);
  }

  private synchronized void strike(Scope scope, Consumer<Link> harm) {
    fault =
        link -> {
          if (scope == Scope.ALL || link.replication) {
            harm.accept(link);
          }
        };
    List.copyOf(links).forEach(fault);
  }

  private synchronized void register(Link link) {
    links.add(link);
    fault.accept(link);
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        new Link(listener.accept()).open();
      } catch (IOException closed) {
        return;
      }
    }
  }

  private static void spawn(Runnable task) {
    Thread.ofPlatform().name("tcp-proxy").daemon().start(task);
  }

  private final class Link {
    /** The start-up message may follow a request for TLS or for GSS encryption. */
    private static final int OPENING_READS = 3;

    private final Socket client;
    private final Socket server = new Socket();
    private volatile boolean replication;
    private boolean silent;

    Link(Socket client) {
      this.client = client;
    }

    void open() {
      try {
        server.connect(new InetSocketAddress(LOOPBACK, target));
        server.setTcpNoDelay(true);
        client.setTcpNoDelay(true);
        register(this);
        spawn(() -> pump(client, server, OPENING_READS));
        spawn(() -> pump(server, client, 0));
      } catch (IOException serverDown) {
        reset();
      }
    }

    void reset() {
      for (Socket socket : List.of(client, server)) {
        try (socket) {
          socket.setSoLinger(true, 0);
        } catch (IOException alreadyClosed) {
          // Nothing is left to reset.
        }
      }
      forget();
    }

    private void pump(Socket from, Socket to, int readsToInspect) {
      byte[] buffer = new byte[64 * 1024];
      try (from;
          to;
          OutputStream out = oneWay.isZero() ? to.getOutputStream() : new DelayLine(to, oneWay)) {
        try {
          for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
            if (readsToInspect > 0) {
              readsToInspect--;
              inspect(new String(buffer, 0, read, ISO_8859_1));
            }
            awaitVoice();
            out.write(buffer, 0, read);
          }
        } finally {
          awaitVoice();
        }
      } catch (IOException | InterruptedException ended) {
        // Both sockets are closed, which tells the other side.
      }
      forget();
    }

    private void inspect(String opening) {
      if (opening.contains("\0replication\0")) {
        replication = true;
        register(this);
      }
    }

    private void awaitVoice() throws InterruptedException {
      synchronized (TcpProxy.this) {
        while (silent && links.contains(this)) {
          TcpProxy.this.wait();
        }
      }
    }

    private void forget() {
      synchronized (TcpProxy.this) {
        links.remove(this);
        TcpProxy.this.notifyAll();
      }
    }
  }
}

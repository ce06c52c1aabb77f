package dev.waybill.launcher;

import dev.waybill.servers.ChildProcess;
import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import dev.waybill.servers.PrivateFiles;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;

/** One of the three Spring Boot services, running. */
final class Service {
  private static final int HEALTH_TIMEOUT_MILLIS = 5_000;

  private final String name;
  private final URI url;
  private final JavaProcess.Builder jvm;
  private final Path log;
  private volatile JavaProcess process;

  /** Starts the service, without waiting for it. */
  Service(String name, JavaProcess.Builder jvm, DataDir dir) throws IOException {
    int port = Ports.remembered(dir.portFile(name));
    this.name = name;
    this.jvm = jvm.env("SERVER_ADDRESS", Ports.LOOPBACK).env("SERVER_PORT", Integer.toString(port));
    // Tomcat leaves its directories behind when it is killed.
    jvm.jvm("-Djava.io.tmpdir=" + PrivateFiles.directory(dir.path().resolve("tmp")));
    url = URI.create("http://" + Ports.LOOPBACK + ":" + port);
    log = dir.path().resolve(name + ".log");
    process = jvm.start(log);
  }

  String name() {
    return name;
  }

  URI url() {
    return url;
  }

  ChildProcess process() {
    return process;
  }

  void restart() {
    process = jvm.start(log);
  }

  void awaitHealthy() {
    process.await(name + " to become healthy", this::isHealthy);
  }

  private boolean isHealthy() {
    try {
      var health =
          (HttpURLConnection)
              url.resolve("/actuator/health").toURL().openConnection(Proxy.NO_PROXY);
      health.setReadTimeout(HEALTH_TIMEOUT_MILLIS);
      int status = health.getResponseCode();
      health.disconnect();
      return status == HttpURLConnection.HTTP_OK;
    } catch (IOException notListeningYet) {
      return false;
    }
  }
}

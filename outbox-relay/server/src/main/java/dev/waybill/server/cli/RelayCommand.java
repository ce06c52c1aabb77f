package dev.waybill.server.cli;

import static java.util.Objects.requireNonNull;

import dev.waybill.server.access.Systems;
import dev.waybill.server.service.RelayService;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "relay", description = "Runs the relay, with its console, health and metrics.")
final class RelayCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec command;
  @Mixin final Addresses addresses = new Addresses();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The HTTP port; 0 picks a free one. Also SERVER_PORT. Default: 8080.")
  @Nullable Integer port;

  @Override
  public Integer call() throws IOException {
    ConfigurableEnvironment settings = addresses.settings(requireNonNull(command), null);
    if (port != null) {
      settings
          .getPropertySources()
          .addFirst(new MapPropertySource("port", Map.of("server.port", port)));
    }
    // A wrong setting gets one line here, where Spring would give a stack trace.
    Systems.of(settings).close();
    RelayService.start(settings);
    return Waybill.KEEP_RUNNING;
  }
}

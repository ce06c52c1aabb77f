package dev.waybill.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script in a toy checkout, where mvn and java only say how they were called. */
class ScriptTest {
  private static final String JAR = "outbox-relay/server/target/waybill-relay-server.jar";

  @TempDir Path temp;
  Path checkout;
  Path source;

  record Result(int exitCode, String out, String err) {}

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = temp.resolve("a checkout");
    source = write("libraries/store/src/main/A.java", "");
    Files.copy(
        Path.of(System.getProperty("waybill.checkout"), "waybill"),
        checkout.resolve("waybill"),
        StandardCopyOption.COPY_ATTRIBUTES);
    write("bin/java", "#!/bin/sh\nprintf '%s|' \"$@\"");
    write(
        "bin/mvn",
        "#!/bin/sh\necho built; mkdir -p $(dirname %s); touch %s; [ ! -e broken ]"
            .formatted(JAR, JAR));
  }

  @Test
  void buildsOnlyWhatIsMissingOrStaleAndKeepsStdoutForTheProgram() throws Exception {
    Result first = waybill("trace", "two words");
    assertThat(first.err()).contains("built");
    assertThat(first.out()).startsWith("-Xmx256m|").endsWith(JAR + "|trace|two words|");

    write("libraries/store/src/test/ATest.java", "");
    assertThat(waybill("status").err()).isEmpty();

    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
    assertThat(waybill("status").err()).contains("built");
  }

  @Test
  void runsNothingFromABuildThatFailed() throws Exception {
    Path broken = write("broken", "");
    Result failed = waybill("status");
    assertThat(failed.exitCode()).isEqualTo(2);
    assertThat(failed.out()).isEmpty();

    Files.delete(broken);
    assertThat(waybill("status").err()).contains("built");
  }

  @Test
  void listsTheCommandsWithoutBuilding() throws Exception {
    Result help = waybill("--help");

    assertThat(help.out()).contains("demo", "relay", "verify");
    assertThat(help.err()).isEmpty();
  }

  private Path write(String name, String content) throws IOException {
    Path file = checkout.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content).toFile().setExecutable(true);
    return file;
  }

  private Result waybill(String... arguments) throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(checkout.resolve("waybill").toString()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).directory(temp.toFile());
    builder.environment().put("JAVA_HOME", checkout.toString());
    builder.environment().put("PATH", checkout.resolve("bin") + ":" + System.getenv("PATH"));
    Process process = builder.start();
    return new Result(
        process.waitFor(),
        new String(process.getInputStream().readAllBytes(), UTF_8),
        new String(process.getErrorStream().readAllBytes(), UTF_8));
  }
}

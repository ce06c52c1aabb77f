package dev.waybill.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.servers.JavaProcess;
import dev.waybill.servers.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** One target of the Dockerfile, run as a plain process: the same jar, options and arguments. */
record Image(Path jar, List<String> entrypoint, List<String> command, String healthPath) {
  static final Path CHECKOUT = Path.of(System.getProperty("waybill.checkout"));

  static Image of(String target) throws IOException {
    String dockerfile = Files.readString(CHECKOUT.resolve("deploy/Dockerfile"));
    String stage = find("(?s)FROM runtime AS " + target + "\n(.*?)(?:\nFROM |\\z)", dockerfile);
    Path jar = CHECKOUT.resolve(find("--from=build /src/(\\S+\\.jar) ", stage));
    assertThat(CHECKOUT.resolve(find("--from=build /src/(\\S+) lib", stage)))
        .isEqualTo(jar.resolveSibling("lib"));
    List<String> entrypoint = words(find("ENTRYPOINT (.*)", stage));
    assertThat(entrypoint).startsWith("java").endsWith("-jar", jar.getFileName().toString());
    return new Image(
        jar,
        entrypoint.stream().map(word -> inCheckout(word, stage)).toList(),
        stage.contains("CMD ") ? words(find("CMD (.*)", stage)) : List.of(),
        find("http://127.0.0.1:8080(/[^\"]*)", dockerfile));
  }

  /** Unlike a container, it listens on loopback and on a free port. */
  Container run(Map<String, String> environment, Path log) {
    int port = Ports.free();
    var jvm = JavaProcess.jar(jar).quickStart();
    entrypoint.subList(1, entrypoint.size() - 2).forEach(jvm::jvm);
    command.forEach(jvm::args);
    environment.forEach(jvm::env);
    jvm.env("SERVER_ADDRESS", Ports.LOOPBACK).env("SERVER_PORT", Integer.toString(port));
    return new Container(jvm.start(log), port, healthPath);
  }

  /** An options file is read from where the stage copies it. */
  private static String inCheckout(String word, String stage) {
    return word.startsWith("@")
        ? "@" + CHECKOUT.resolve(find("--from=build /src/(\\S+/" + word.substring(1) + ") ", stage))
        : word;
  }

  private static List<String> words(String json) {
    return Arrays.asList(new JsonMapper().readValue(json, String[].class));
  }

  private static String find(String regex, String text) {
    Matcher matcher = Pattern.compile(regex).matcher(text);
    assertThat(matcher.find()).as("%s in the Dockerfile", regex).isTrue();
    return matcher.group(1);
  }
}

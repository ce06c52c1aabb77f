package dev.waybill.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A child JVM.
 *
 * <pre>{@code
 * JavaProcess.jar(jar).jvm("-Xmx256m").args("relay").env("NAME", "value").start(log)
 * }</pre>
 */
public final class JavaProcess extends ChildProcess {
  private JavaProcess(List<String> command, Map<String, String> environment, Path log)
      throws IOException {
    super(command, environment, Signals.USUAL, log);
  }

  public static Builder jar(Path jar) {
    return new Builder(List.of("-jar", jar.toString()));
  }

  /** Runs a class from this JVM's class path. */
  public static Builder mainClass(Class<?> mainClass) {
    return mainClass(mainClass.getName(), System.getProperty("java.class.path"));
  }

  public static Builder mainClass(String name, String classPath) {
    return new Builder(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath, name));
  }

  /** Describes a child JVM. It can be started any number of times. */
  public static final class Builder {
    private static final boolean HUGE_PAGES =
        Files.exists(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"));

    private final List<String> options = new ArrayList<>();
    private final List<String> withheld = new ArrayList<>();
    private final List<String> program;
    private final Map<String, String> environment = new HashMap<>();

    private Builder(List<String> program) {
      this.program = new ArrayList<>(program);
    }

    public Builder jvm(String... jvmOptions) {
      options.addAll(List.of(jvmOptions));
      return this;
    }

    /** Trades peak speed for a start that takes far less CPU. */
    public Builder quickStart() {
      // Loading classes would otherwise set off one full collection after another.
      jvm("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MetaspaceSize=256m");
      return HUGE_PAGES ? jvm("-XX:+UseTransparentHugePages") : this;
    }

    public Builder args(String... arguments) {
      program.addAll(List.of(arguments));
      return this;
    }

    public Builder env(String name, String value) {
      environment.put(name, value);
      return this;
    }

    /** Keeps some of this process's environment variables from the child. */
    public Builder withoutEnv(Predicate<String> name) {
      System.getenv().keySet().stream().filter(name).forEach(withheld::add);
      return this;
    }

    /** Returns at once; see {@link ChildProcess#await}. Output is appended to the log. */
    public JavaProcess start(Path log) {
      var command = new ArrayList<String>();
      if (!withheld.isEmpty()) {
        command.add("env");
        withheld.forEach(name -> command.addAll(List.of("-u", name)));
      }
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(options);
      command.addAll(program);
      return Unchecked.get(() -> new JavaProcess(command, environment, log));
    }
  }
}

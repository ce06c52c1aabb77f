package dev.waybill.systemtests.payroll;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.consumers.ConsumersApplication;
import dev.waybill.events.HeaderNames;
import dev.waybill.inbox.InboxKafkaCustomizer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.springframework.boot.SpringApplication;

/**
 * The consumers application with a tap on its Kafka clients. It prints the event ids of each poll,
 * and halts the JVM when the chosen consumer is about to commit its third poll's offsets.
 */
final class HaltingConsumers {
  static final String VICTIM = "halt.consumer";
  static final int HALTED = 137;
  private static final int FATAL_POLL = 3;

  private HaltingConsumers() {}

  public static void main(String[] args) {
    InboxKafkaCustomizer tap =
        (name, factory) -> factory.addPostProcessor(client -> tapped(name, client));
    var application = new SpringApplication(ConsumersApplication.class);
    application.addInitializers(context -> context.getBeanFactory().registerSingleton("tap", tap));
    application.run(args);
  }

  /** The event ids of each poll of a consumer, from the process's output. */
  static List<List<String>> polls(String output, String consumer) {
    return output
        .lines()
        .filter(line -> line.startsWith(prefix(consumer)))
        .map(line -> List.of(line.substring(prefix(consumer).length()).split(",", -1)))
        .toList();
  }

  @SuppressWarnings("unchecked")
  private static Consumer<byte[], byte[]> tapped(String name, Consumer<byte[], byte[]> client) {
    var polls = new AtomicInteger();
    InvocationHandler tap =
        (_, method, arguments) -> {
          if (method.getName().startsWith("commit")
              && name.equals(System.getProperty(VICTIM))
              && polls.get() >= FATAL_POLL) {
            Runtime.getRuntime().halt(HALTED);
          }
          try {
            Object result = method.invoke(client, arguments);
            if (result instanceof ConsumerRecords<?, ?> records && !records.isEmpty()) {
              polls.incrementAndGet();
              print(name, records);
            }
            return result;
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    return (Consumer<byte[], byte[]>)
        Proxy.newProxyInstance(
            Consumer.class.getClassLoader(), new Class<?>[] {Consumer.class}, tap);
  }

  private static void print(String consumer, ConsumerRecords<?, ?> records) {
    var ids = new ArrayList<String>();
    records.forEach(
        record -> ids.add(new String(record.headers().lastHeader(HeaderNames.ID).value(), UTF_8)));
    System.out.println(prefix(consumer) + String.join(",", ids));
  }

  private static String prefix(String consumer) {
    return "polled by " + consumer + ": ";
  }
}

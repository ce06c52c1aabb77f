package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.server.remedy.Done;
import dev.waybill.server.view.Pages;
import dev.waybill.server.view.PlainText;
import dev.waybill.servers.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes that are caught before anything is connected to. */
class CommandLineTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "relay", "status", "verify", "trace", "doctor", "parked", "replay", "resume", "actions",
        "migrate", "retire"
      })
  void everyCommandHasHelp(String command) {
    Answer answer = Answer.of(List.of(command, "--help"));
    assertThat(answer.out()).contains("Usage: waybill " + command, "--database-url");
    assertThat(answer.exitCode()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status | Say where the outbox is
          status --data-dir nowhere | stack.json
          status --database-url jdbc:postgresql:x?password=hunter2 | Say where Kafka is
          status jdbc:postgresql:x?password=hunter2 | Unmatched argument
          status --database-url postgres://me:hunter2@db/x --kafka k:1 | must look like jdbc:postgresql
          status --password hunter2 | Unknown option
          status --inbox jdbc:postgresql://me:hunter2@db/x | KEY=VALUE
          verify --since yesterday WHERE | is not a time
          verify --since 1h --until 2h WHERE | range is empty
          verify --limit -1 WHERE | --limit
          verify --waybill.relay.kafka-properties.isolation.level=read_uncommitted WHERE | isolation.level
          trace WHERE | either an event
          parked retry WHERE | or --all
          replay --type A --topic a/b WHERE | cannot be the name
          """)
  void aMistakeIsNamedWithoutItsPassword(String line, String complaint) throws IOException {
    Answer answer;
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String where =
          "--database-url jdbc:postgresql://%1$s:%2$d/none --kafka %1$s:%2$d"
              .formatted(Ports.LOOPBACK, silent.getLocalPort());
      answer = Answer.of(List.of(line.replace("WHERE", where).split(" ", -1)));
    }
    assertThat(answer.err()).contains(complaint).doesNotContain("hunter2");
    assertThat(answer.exitCode()).isEqualTo(2);
  }

  @Test
  void textFromEventsCannotSteerTheTerminal() {
    assertThat(PlainText.of(Pages.of(new Done("a\u001b[2J\nSOUND: $1"))))
        .isEqualTo("SOUND: a\\u001b[2J\\u000aSOUND: $1\n");
  }
}

package dev.waybill.consumers;

import static dev.waybill.consumers.Payslips.USUAL;
import static dev.waybill.consumers.Payslips.closing;
import static dev.waybill.consumers.Payslips.payslip;
import static dev.waybill.consumers.Running.MAIL;
import static dev.waybill.consumers.Running.api;
import static dev.waybill.consumers.Running.browser;
import static dev.waybill.consumers.Running.deliver;
import static dev.waybill.consumers.Running.newMonth;
import static dev.waybill.consumers.Running.soon;
import static dev.waybill.consumers.Visitor.rows;
import static dev.waybill.consumers.Visitor.valuesAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.consumers.Running.Sent;
import dev.waybill.payroll.events.PaySlipIssued;
import jakarta.mail.internet.MimeMessage;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class NotificationTest {
  private final YearMonth month = newMonth();

  @AfterEach
  void acceptEverything() {
    MAIL.refusals.clear();
  }

  @Test
  void sendsOneMailWithNoAmounts() throws Exception {
    var twice = new Sent(issuedTo("ann"));

    deliver(twice, twice);

    awaitStatuses("ann SENT");
    assertThat(mailTo("ann")).hasSize(1);
    MimeMessage mail = mailTo("ann").getFirst();
    assertThat(mail.getMessageID()).isEqualTo("<payslip." + twice.id() + "@example.test>");
    assertThat(mail.getSubject()).isEqualTo("Your payslip for April " + month.getYear());
    assertThat(mail.getContent().toString().replace("April " + month.getYear(), ""))
        .startsWith("Dear ann,")
        .doesNotContainPattern("\\d");
  }

  @Test
  void aSecondPayslipForAnEmployeesMonthSendsNoSecondMail() {
    var second = new Sent(issuedTo("twin"));

    deliver(issuedTo("twin"), second, issuedTo("una"));

    awaitStatuses("twin SENT", "una SENT");
    assertThat(mailTo("twin")).hasSize(1);
    assertThat(
            Running.sql()
                .sql("SELECT owner FROM waybill.held WHERE event_id = ?")
                .param(second.id())
                .query(String.class)
                .list())
        .containsExactly("tax");
  }

  @Test
  void aNameStaysTextInTheBody() throws Exception {
    String name = "Zoë <b>%s</b>\r\nBcc: other@example.test\r\n.\r\nRSET";

    deliver(new PaySlipIssued("zoe", month, name, address("zoe"), "Ops", USUAL));

    awaitStatuses("zoe SENT");
    MimeMessage mail = mailTo("zoe").getFirst();
    assertThat(mail.getContentType()).isEqualTo("text/plain; charset=UTF-8");
    assertThat(mail.getContent().toString())
        .startsWith("Dear Zoë <b>%s</b> Bcc: other@example.test . RSET,");
    assertThat(Collections.list(mail.getAllHeaderLines()))
        .noneMatch(line -> line.contains("other@"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a@example.test\r\nBcc: b@example.test",
        "a@example.test\n",
        "a@example.test, b@example.test",
        "all: a@example.test;",
        "\"a>\"@example.test",
        "nobody"
      })
  void onlyOnePlainAddressIsEverMailed(String address) {
    deliver(
        new PaySlipIssued("bad", month, "Bad", address, "Ops", USUAL),
        payslip(month, "none"),
        issuedTo("ok"));

    awaitStatuses("bad BAD_ADDRESS", "none NO_ADDRESS", "ok SENT");
  }

  @Test
  void refusedRecipientsDelayNobodyAndCanBeTriedAgain() {
    MAIL.refusals.put(address("drop"), MailServer.HANG_UP);
    MAIL.refusals.put(address("full"), 452);
    MAIL.refusals.put(address("gone"), 550);
    deliver(issuedTo("drop"), issuedTo("full"), issuedTo("gone"));
    deliver(issuedTo("ok"));
    awaitStatuses("drop PENDING", "full PENDING", "gone REJECTED", "ok SENT");

    MAIL.refusals.clear();
    awaitStatuses("drop SENT", "full SENT", "gone REJECTED", "ok SENT");

    String retry = "/api/notification/months/" + month + "/retry";
    assertThat(api("approver").post(retry, "").statusCode()).isEqualTo(403);
    assertThat(api("preparer").post(retry, "").body()).isEqualTo("{\"mails\":1}");
    awaitStatuses("drop SENT", "full SENT", "gone SENT", "ok SENT");
    assertThat(List.of("drop", "full", "gone", "ok"))
        .allSatisfy(id -> assertThat(mailTo(id)).hasSize(1));
  }

  @Test
  void aRefusedSenderRejectsNobodysMail() {
    MAIL.refusals.put("payroll@example.test", 550);
    deliver(issuedTo("ann"));
    soon().until(() -> mails().at("/0/attempts").asInt() > 0);

    MAIL.refusals.clear();

    awaitStatuses("ann SENT");
  }

  @Test
  void anOutageDelaysOnlyTheMail() {
    var payslip = issuedTo("ann");
    Visitor browser = browser();
    MAIL.stop();
    try {
      deliver(payslip);
      soon().until(() -> browser.page("/notification").text().contains("not taking mail"));
      deliver(closing(payslip));

      assertThat(valuesAt(api().json("/api/finance/months/" + month), "status"))
          .isEqualTo("COMPLETE");
      assertThat(valuesAt(api().json("/actuator/health"), "status")).isEqualTo("UP");
      awaitStatuses("ann PENDING");
    } finally {
      MAIL.start();
    }
    awaitStatuses("ann SENT");
    assertThat(mailTo("ann")).hasSize(1);
  }

  @Test
  void aMailThatWasTakenButNotRecordedRepeatsAloneWithTheSameMessageId() throws Exception {
    MAIL.unacknowledged.add(address("bob"));

    deliver(issuedTo("ann"), issuedTo("bob"), issuedTo("cat"));

    awaitStatuses("ann SENT", "bob SENT", "cat SENT");
    assertThat(Stream.of("ann", "bob", "cat").map(id -> mailTo(id).size()))
        .containsExactly(1, 2, 1);
    assertThat(mailTo("bob").get(1).getMessageID()).isEqualTo(mailTo("bob").get(0).getMessageID());
  }

  @Test
  void twoInstancesShareTheQueueAndSendEachMailOnce() {
    List<String> ids = IntStream.range(0, 500).mapToObj(n -> "e" + n).toList();
    try (var _ = Running.startInstance(false)) {
      deliver(ids.stream().map(this::issuedTo).toArray());
      soon()
          .until(() -> api().json("/api/notification/months/" + month).get("pending").asInt() == 0);
    }

    assertThat(ids).allSatisfy(id -> assertThat(mailTo(id)).hasSize(1));
  }

  private PaySlipIssued issuedTo(String id) {
    return new PaySlipIssued(id, month, id, address(id), "Ops", USUAL);
  }

  private String address(String id) {
    return id + "." + month + "@example.test";
  }

  private List<MimeMessage> mailTo(String id) {
    return MAIL.mailTo(address(id));
  }

  private JsonNode mails() {
    return api().json("/api/notification/months/" + month + "/mails").get("items");
  }

  private void awaitStatuses(String... expected) {
    soon()
        .untilAsserted(
            () -> assertThat(rows(mails(), "employeeId", "status")).containsExactly(expected));
  }
}

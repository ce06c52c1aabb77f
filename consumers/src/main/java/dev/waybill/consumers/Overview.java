package dev.waybill.consumers;

import static java.util.stream.Collectors.toMap;

import dev.waybill.consumers.support.PayrollConsumer;
import dev.waybill.inbox.Inbox;
import dev.waybill.inbox.Inbox.ConsumerStatus;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

/** The first page, and {@code @overview} in the navigation bar. */
@Controller
class Overview {
  private final List<PayrollConsumer> consumers;
  private final Inbox inbox;

  Overview(ObjectProvider<PayrollConsumer> consumers, Inbox inbox) {
    this.consumers = consumers.orderedStream().toList();
    this.inbox = inbox;
  }

  public List<PayrollConsumer> consumers() {
    return consumers;
  }

  @GetMapping("/")
  String page(Model model) {
    model.addAttribute(
        "conditions", inbox.status().stream().collect(toMap(ConsumerStatus::consumer, its -> its)));
    return "overview";
  }
}

package dev.waybill.spring.clashing;

import dev.waybill.events.Event;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;

@AutoConfigurationPackage
public class Clash {
  @Event(name = "Placed", aggregate = "order", key = "id")
  record One(int id) {}

  @Event(name = "Placed", aggregate = "order", key = "id")
  record Other(int id) {}
}

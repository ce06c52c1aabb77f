package dev.waybill.outbox.shop;

import dev.waybill.events.Event;

@Event(name = "Noted", aggregate = "order", key = "key")
public record Noted(String key, String note) {}

package com.example.orders;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.util.UUID;

@Event(name = "OrderCancelled", aggregate = "order", key = "orderId")
record OrderCancelled(UUID orderId, BigDecimal total) {}

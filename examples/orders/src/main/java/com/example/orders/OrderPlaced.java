package com.example.orders;

import dev.waybill.events.Event;
import java.math.BigDecimal;
import java.util.UUID;

@Event(name = "OrderPlaced", aggregate = "order", key = "orderId")
record OrderPlaced(UUID orderId, BigDecimal total) {}

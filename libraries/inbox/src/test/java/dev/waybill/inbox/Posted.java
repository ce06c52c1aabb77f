package dev.waybill.inbox;

import dev.waybill.events.Event;

@Event(name = "Posted")
record Posted(String account, int number) {}

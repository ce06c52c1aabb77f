package dev.waybill.consumers.notification;

import java.time.YearMonth;
import java.util.UUID;

/** All that a mail is made from, which includes no amount. */
record QueuedMail(YearMonth month, String employeeId, UUID eventId, String name, String address) {}

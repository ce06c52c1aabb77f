package dev.waybill.consumers.notification;

import org.jspecify.annotations.Nullable;

/** Where a payslip's mail stands. */
enum MailStatus {
  PENDING,
  SENT,
  NO_ADDRESS,
  BAD_ADDRESS,
  REJECTED;

  static MailStatus ofNewMailTo(@Nullable String address) {
    if (address == null || address.isBlank()) {
      return NO_ADDRESS;
    }
    return Addresses.isPlain(address) ? PENDING : BAD_ADDRESS;
  }
}

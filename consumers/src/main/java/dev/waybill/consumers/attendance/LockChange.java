package dev.waybill.consumers.attendance;

import java.time.Instant;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/** A freeze or an unfreeze. The month's highest step is its present state. */
record LockChange(
    YearMonth month,
    int step,
    boolean locked,
    int revision,
    String changedBy,
    @Nullable String reason,
    Instant changedAt) {}

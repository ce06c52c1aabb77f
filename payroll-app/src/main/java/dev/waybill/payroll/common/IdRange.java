package dev.waybill.payroll.common;

/** The employees whose ids sort after one id, up to and including another. */
public record IdRange(String after, String last) {}

package dev.waybill.events.foreign;

public record Shipped(String parcel) {}

package dev.waybill.spring.foreign;

public record Shipped(String parcel) {}

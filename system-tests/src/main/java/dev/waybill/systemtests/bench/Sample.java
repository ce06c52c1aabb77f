package dev.waybill.systemtests.bench;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;

/** The event of every shape. {@link SampleTypes} makes a subclass for each event type. */
@JsonPropertyOrder("number")
class Sample {
  public int number;
  public String key = "";
  public String text = "";
}

package dev.waybill.payroll.common;

import java.util.List;
import java.util.stream.Collectors;

/** Input that was refused whole, with what is wrong in it. */
public final class InvalidInput extends RuntimeException {
  private final transient List<Fault> faults;

  public InvalidInput(String column, String message) {
    this(List.of(new Fault(null, column, message)));
  }

  public InvalidInput(List<Fault> faults) {
    super(faults.stream().map(Fault::toString).collect(Collectors.joining("; ")));
    this.faults = List.copyOf(faults);
  }

  public List<Fault> faults() {
    return faults;
  }
}

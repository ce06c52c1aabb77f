package dev.waybill.payroll.workforce.domain;

import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole state of one thing about an employee, which a higher version replaces. */
public interface Versioned<T> {
  InputKind kind();

  String employeeId();

  /** Tells it from the employee's others of its kind. */
  String inputId();

  long version();

  /** What it says, for the evidence. */
  String summary();

  /** The first day whose pay may change when this joins what is known; null if none can. */
  @Nullable LocalDate affectsPayFrom(Collection<T> known);

  /** Those of the known inputs that change along with this one, as they become. */
  default List<T> carriedInto(Collection<T> known) {
    return List.of();
  }
}

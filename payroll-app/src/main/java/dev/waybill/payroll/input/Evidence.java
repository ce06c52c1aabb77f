package dev.waybill.payroll.input;

import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.Versioned;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of one input.
 *
 * @param detail what the input said, or why it was rejected
 * @param affectsFrom the first day whose pay it may have changed
 */
public record Evidence(
    Source source,
    InputKind kind,
    String employeeId,
    String inputId,
    long version,
    Outcome outcome,
    String detail,
    @Nullable LocalDate affectsFrom) {
  public enum Outcome {
    APPLIED,
    DUPLICATE,
    STALE,
    REJECTED
  }

  /** An event, or a person. */
  public record Source(@Nullable UUID eventId, @Nullable String enteredBy) {
    static Source event(UUID id) {
      return new Source(id, null);
    }

    public static Source person(String name) {
      return new Source(null, name);
    }
  }

  public static Evidence of(
      Source source,
      Versioned<?> input,
      Outcome outcome,
      String detail,
      @Nullable LocalDate affectsFrom) {
    return new Evidence(
        source,
        input.kind(),
        input.employeeId(),
        input.inputId(),
        input.version(),
        outcome,
        detail,
        affectsFrom);
  }
}

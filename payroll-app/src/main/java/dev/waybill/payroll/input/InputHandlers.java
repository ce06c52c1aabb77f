package dev.waybill.payroll.input;

import dev.waybill.events.Envelope;
import dev.waybill.inbox.Handler;
import dev.waybill.payroll.common.InvalidInput;
import dev.waybill.payroll.events.input.AttendanceRecorded;
import dev.waybill.payroll.events.input.EmployeeChanged;
import dev.waybill.payroll.events.input.ExpenseClaimed;
import dev.waybill.payroll.events.input.LeaveRecorded;
import dev.waybill.payroll.workforce.PayInputTable;
import dev.waybill.payroll.workforce.Projection;
import dev.waybill.payroll.workforce.TermsTable;
import dev.waybill.payroll.workforce.domain.EmployeeIds;
import dev.waybill.payroll.workforce.domain.InputKind;
import dev.waybill.payroll.workforce.domain.PayInput;
import dev.waybill.payroll.workforce.domain.Terms;
import dev.waybill.payroll.workforce.domain.Versioned;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Consumes the four input families. An event that breaks a rule is rejected on record, not retried.
 */
@Component
class InputHandlers {
  private static final String CONSUMER = "payroll";

  /** How an event names itself, before anything in it has been checked. */
  private record Claimed(
      InputKind kind, @Nullable String employeeId, @Nullable Object inputId, long version) {
    Evidence rejected(Evidence.Source source, InvalidInput cause) {
      return new Evidence(
          source,
          kind,
          storable(employeeId),
          storable(inputId),
          version,
          Evidence.Outcome.REJECTED,
          String.valueOf(cause.getMessage()),
          null);
    }

    private static String storable(@Nullable Object id) {
      String text = Objects.toString(id, "").strip().replaceAll("\\p{Cntrl}", "?");
      return text.substring(0, Math.min(text.length(), 100));
    }
  }

  private final Intake intake;
  private final TermsTable terms;
  private final PayInputTable payInputs;

  InputHandlers(Intake intake, TermsTable terms, PayInputTable payInputs) {
    this.intake = intake;
    this.terms = terms;
    this.payInputs = payInputs;
  }

  @Handler(consumer = CONSUMER)
  void onEmployees(List<Envelope<EmployeeChanged>> batch) {
    Function<EmployeeChanged, String> id = event -> Claimed.storable(event.employeeId());
    Set<String> lookalikes = terms.lookalikes(batch.stream().map(Envelope::event).map(id));
    receive(
        batch,
        terms,
        event -> Terms.of(event, EmployeeIds.check(id.apply(event), lookalikes)),
        event ->
            new Claimed(
                InputKind.EMPLOYEE, event.employeeId(), event.effectiveFrom(), event.version()));
  }

  @Handler(consumer = CONSUMER)
  void onAttendance(List<Envelope<AttendanceRecorded>> batch) {
    receive(
        batch,
        payInputs,
        PayInput::of,
        event ->
            new Claimed(InputKind.OVERTIME, event.employeeId(), event.entryId(), event.version()));
  }

  @Handler(consumer = CONSUMER)
  void onLeave(List<Envelope<LeaveRecorded>> batch) {
    receive(
        batch,
        payInputs,
        PayInput::of,
        event ->
            new Claimed(InputKind.LEAVE, event.employeeId(), event.leaveId(), event.version()));
  }

  @Handler(consumer = CONSUMER)
  void onExpenses(List<Envelope<ExpenseClaimed>> batch) {
    receive(
        batch,
        payInputs,
        PayInput::of,
        event ->
            new Claimed(InputKind.EXPENSE, event.employeeId(), event.claimId(), event.version()));
  }

  private <E, T extends Versioned<T>> void receive(
      List<Envelope<E>> batch,
      Projection<T> projection,
      Function<E, T> check,
      Function<E, Claimed> claim) {
    List<Intake.Arrival<T>> arrivals = new ArrayList<>();
    List<Evidence> rejections = new ArrayList<>();
    for (Envelope<E> envelope : batch) {
      Evidence.Source source = Evidence.Source.event(envelope.id());
      try {
        arrivals.add(new Intake.Arrival<>(source, check.apply(envelope.event())));
      } catch (InvalidInput e) {
        rejections.add(claim.apply(envelope.event()).rejected(source, e));
      }
    }
    intake.receive(projection, arrivals, rejections);
  }
}

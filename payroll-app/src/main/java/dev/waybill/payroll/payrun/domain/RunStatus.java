package dev.waybill.payroll.payrun.domain;

import dev.waybill.payroll.events.Amounts;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands.
 *
 * @param done employees handled so far by the step in progress, or by the last one
 * @param problems employees who cannot be calculated
 * @param stale whether inputs or rates have changed since a revision that is not yet frozen
 * @param failure why the step in progress is being retried
 */
public record RunStatus(
    YearMonth month,
    RunState state,
    int revision,
    String calculatedBy,
    int done,
    int total,
    int payslips,
    int problems,
    boolean stale,
    @Nullable String failure,
    Amounts totals) {}

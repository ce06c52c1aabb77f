package dev.waybill.payroll.payslip.domain;

import dev.waybill.payroll.events.Amounts;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The sum of a department's payslips.
 *
 * @param withoutAccount those with something to pay and no bank account
 */
public record DepartmentTotal(String name, int payslips, int withoutAccount, Amounts totals) {
  public static Collection<DepartmentTotal> of(List<Payslip> payslips) {
    return payslips.stream()
        .map(DepartmentTotal::ofOne)
        .collect(Collectors.toMap(DepartmentTotal::name, one -> one, DepartmentTotal::plus))
        .values();
  }

  private static DepartmentTotal ofOne(Payslip payslip) {
    boolean withoutAccount =
        payslip.payee().sortCode() == null && payslip.amounts().net().signum() > 0;
    return new DepartmentTotal(
        payslip.payee().department(), 1, withoutAccount ? 1 : 0, payslip.amounts());
  }

  private DepartmentTotal plus(DepartmentTotal other) {
    return new DepartmentTotal(
        name,
        payslips + other.payslips,
        withoutAccount + other.withoutAccount,
        totals.plus(other.totals));
  }
}

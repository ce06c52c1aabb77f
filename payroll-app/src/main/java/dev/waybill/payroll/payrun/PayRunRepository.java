package dev.waybill.payroll.payrun;

import dev.waybill.payroll.payrun.domain.PayRun;
import dev.waybill.payroll.payrun.domain.RunState;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Repository;

@Repository
class PayRunRepository {
  private final EntityManager entities;

  PayRunRepository(EntityManager entities) {
    this.entities = entities;
  }

  Optional<PayRun> find(YearMonth month) {
    return Optional.ofNullable(entities.find(PayRun.class, month.atDay(1)))
        .filter(run -> run.state() != RunState.DISCARDED);
  }

  /**
   * Must be the transaction's first sight of the run, or it would get the state from before the
   * lock.
   */
  Optional<PayRun> lock(YearMonth month) {
    return Optional.ofNullable(
        entities.find(PayRun.class, month.atDay(1), LockModeType.PESSIMISTIC_WRITE));
  }

  PayRun open(YearMonth month) {
    PayRun run = new PayRun(month);
    entities.persist(run);
    return run;
  }

  List<PayRun> newestFirst() {
    return entities
        .createQuery("from PayRun where state <> :discarded order by month desc", PayRun.class)
        .setParameter("discarded", RunState.DISCARDED)
        .getResultList();
  }

  Optional<YearMonth> firstMonth() {
    return newestFirst().stream().map(PayRun::month).min(Comparator.naturalOrder());
  }

  /** The run with work to do, unless another instance is busy with it. */
  Optional<PayRun> claimWork() {
    List<?> runs =
        entities
            .createNativeQuery(
                "select * from payroll.pay_run where state in ('CALCULATING', 'ISSUING') for update"
                    + " skip locked",
                PayRun.class)
            .getResultList();
    return runs.stream().map(PayRun.class::cast).findFirst();
  }
}

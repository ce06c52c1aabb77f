package dev.waybill.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.orm.jpa.JpaTransactionManager;

class JpaPublishingTest extends DirectPublishingContract {

  @Test
  void runsUnderTheJpaManager() {
    assertThat(manager).isInstanceOf(JpaTransactionManager.class);
  }
}

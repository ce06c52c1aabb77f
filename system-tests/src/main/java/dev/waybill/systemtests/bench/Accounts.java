package dev.waybill.systemtests.bench;

import dev.waybill.outbox.Aggregate;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.util.List;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** A versioned JPA aggregate for each key, with Hibernate on its defaults. */
final class Accounts {
  private final EntityManager entities;
  private final Samples samples;

  Accounts(EntityManagerFactory factory, JdbcTemplate jdbc, Samples samples) {
    this.samples = samples;
    entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
    jdbc.execute("CREATE TABLE account (id integer PRIMARY KEY, version integer, entries integer)");
    jdbc.update(
        "INSERT INTO account SELECT generate_series(0, ? - 1), 0, 0", samples.shape().keys());
  }

  static final class Jpa {
    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource dataSource) {
      var factory = new LocalContainerEntityManagerFactoryBean();
      factory.setDataSource(dataSource);
      factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
      factory.setManagedTypes(PersistenceManagedTypes.of(Account.class.getName()));
      return factory;
    }

    @Bean
    JpaTransactionManager transactionManager(EntityManagerFactory factory) {
      return new JpaTransactionManager(factory);
    }
  }

  /** Loads the events' accounts, and has each change and raise its event. */
  void enter(List<Sample> events) {
    List<Account> accounts = load(events);
    for (int i = 0; i < events.size(); i++) {
      accounts.get(i).enter(events.get(i));
    }
  }

  /** The same work for Hibernate, and none for Waybill. */
  void enterSilently(List<Sample> events) {
    load(events).forEach(account -> account.entries++);
  }

  private List<Account> load(List<Sample> events) {
    List<Integer> ids = events.stream().map(event -> samples.keyIndex(event.number)).toList();
    return entities.unwrap(Session.class).findMultiple(Account.class, ids);
  }

  @Entity(name = "account")
  static class Account extends Aggregate {
    @Id int id;
    @Version int version;
    int entries;

    void enter(Sample event) {
      entries++;
      raise(event);
    }
  }
}

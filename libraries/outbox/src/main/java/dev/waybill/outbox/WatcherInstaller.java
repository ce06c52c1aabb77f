package dev.waybill.outbox;

import dev.waybill.spring.WaybillSchema;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Watches every transaction manager bean. Boot applies listener beans to its own managers only. */
final class WatcherInstaller implements BeanPostProcessor {
  private static final boolean JPA =
      isPresent("org.hibernate.Session")
          && isPresent("org.springframework.orm.jpa.JpaTransactionManager");

  private final BeanFactory beans;

  WatcherInstaller(BeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof ConfigurableTransactionManager manager) {
      // Looked up late, because decorators and dispatchers may themselves need this manager.
      manager.addListener(
          new TransactionWatcher(
              SingletonSupplier.of(() -> beans.getBean(WaybillSchema.class).dataSource())::obtain,
              SingletonSupplier.of(() -> beans.getBean(Publisher.class))::obtain,
              JPA ? AggregateFlush.beforeCommitOf(manager) : _ -> false));
    }
    return bean;
  }

  private static boolean isPresent(String className) {
    return ClassUtils.isPresent(className, WatcherInstaller.class.getClassLoader());
  }
}

package dev.waybill.spring;

import java.util.Set;
import org.springframework.boot.sql.init.dependency.AbstractBeansOfTypeDatabaseInitializerDetector;

/** Puts Waybill's migrations before the application's, which may therefore use its tables. */
final class SchemaInitializerDetector extends AbstractBeansOfTypeDatabaseInitializerDetector {

  @Override
  protected Set<Class<?>> getDatabaseInitializerBeanTypes() {
    return Set.of(WaybillSchema.class);
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}

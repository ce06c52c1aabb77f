package dev.waybill.spring;

import dev.waybill.events.EventDefinitionException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Explains Waybill's start-up failures, ahead of Boot's more general analyzers. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class StartupFailureAnalyzer implements FailureAnalyzer {

  @Override
  public @Nullable FailureAnalysis analyze(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof EventDefinitionException) {
        return new FailureAnalysis(
            cause.getMessage(),
            "Correct the event's declaration, or the waybill.events or waybill.topics setting.",
            cause);
      }
      if (cause instanceof SchemaMigrationException) {
        return new FailureAnalysis(
            cause.getMessage(),
            "Check that spring.datasource.url leads to PostgreSQL 15 or later, and that its user"
                + " may create a schema. If the relay is to migrate instead, set"
                + " waybill.schema.migrate=false.",
            cause);
      }
      if (cause instanceof NoSuchBeanDefinitionException missing
          && missing.getBeanType() == WaybillSchema.class) {
        return new FailureAnalysis(
            "Waybill needs one PostgreSQL DataSource, and found none or several.",
            "Set spring.datasource.url. With several data sources, mark one @Primary or declare a"
                + " bean that returns WaybillSchema.migrate(dataSource).",
            cause);
      }
    }
    return null;
  }
}

package dev.waybill.inbox;

import java.lang.reflect.Method;
import java.util.Set;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.util.StringUtils;

/** Refuses a handler whose annotations take it out of the inbox's transaction. */
record TransactionCheck(BeanFactory beans, InboxDatabase database) {
  private static final Set<Integer> LEAVING =
      Set.of(
          TransactionDefinition.PROPAGATION_REQUIRES_NEW,
          TransactionDefinition.PROPAGATION_NOT_SUPPORTED,
          TransactionDefinition.PROPAGATION_NEVER);

  void require(String handler, Class<?> beanClass, Method method) {
    TransactionAttribute declared =
        new AnnotationTransactionAttributeSource(false).getTransactionAttribute(method, beanClass);
    if (AnnotatedElementUtils.hasAnnotation(method, Async.class)
        || AnnotatedElementUtils.hasAnnotation(beanClass, Async.class)
        || (declared != null && leaves(declared))) {
      throw new InboxSetupException(
          "The handler %s would run outside the transaction that marks its event as processed."
              .formatted(handler),
          "Remove its @Async or its @Transactional.");
    }
  }

  private boolean leaves(TransactionAttribute declared) {
    String qualifier = declared.getQualifier();
    TransactionManager manager =
        StringUtils.hasText(qualifier)
            ? BeanFactoryAnnotationUtils.qualifiedBeanOfType(
                beans, TransactionManager.class, qualifier)
            : beans.getBeanProvider(TransactionManager.class).getIfUnique();
    return LEAVING.contains(declared.getPropagationBehavior())
        || (manager != null && !database.isManagedBy(manager));
  }
}

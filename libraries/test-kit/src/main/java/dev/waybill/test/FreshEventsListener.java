package dev.waybill.test;

import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.test.context.TestExecutionListener;

/** Hides the events of earlier tests from each test. */
final class FreshEventsListener implements TestExecutionListener {
  @Override
  public void beforeTestMethod(TestContext test) {
    if (TestContextAnnotationUtils.hasAnnotation(test.getTestClass(), WaybillTest.class)) {
      test.getApplicationContext().getBean(TestEvents.class).clear();
    }
  }
}

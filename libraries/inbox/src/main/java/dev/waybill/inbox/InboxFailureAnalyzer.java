package dev.waybill.inbox;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

final class InboxFailureAnalyzer extends AbstractFailureAnalyzer<InboxSetupException> {

  @Override
  protected FailureAnalysis analyze(Throwable rootFailure, InboxSetupException cause) {
    return new FailureAnalysis(cause.problem(), cause.remedy(), cause);
  }
}

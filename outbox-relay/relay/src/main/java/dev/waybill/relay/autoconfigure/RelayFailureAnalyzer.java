package dev.waybill.relay.autoconfigure;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports a wrong setting without a stack trace. */
final class RelayFailureAnalyzer extends AbstractFailureAnalyzer<RelaySettingsException> {
  @Override
  protected FailureAnalysis analyze(Throwable failure, RelaySettingsException cause) {
    return new FailureAnalysis(
        cause.getMessage(),
        "Correct the setting. To run no relay in this process, set waybill.relay.enabled=false.",
        cause);
  }
}

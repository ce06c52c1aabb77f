package dev.waybill.relay.autoconfigure;

/** A setting of the relay is missing or wrong. */
final class RelaySettingsException extends RuntimeException {
  RelaySettingsException(IllegalArgumentException cause) {
    super(cause.getMessage(), cause);
  }
}

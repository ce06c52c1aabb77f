package dev.waybill.spring;

/** Waybill's tables could not be created or upgraded. */
final class SchemaMigrationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SchemaMigrationException(RuntimeException cause) {
    super("Waybill could not migrate its schema 'waybill': " + cause.getMessage(), cause);
  }
}

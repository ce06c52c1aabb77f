package dev.waybill.server.access;

import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;

/** An operation could not be carried out. The message says why, and holds no secret. */
public final class OperationException extends RuntimeException {
  public OperationException(String message) {
    super(Secrets.mask(message));
  }

  public OperationException(String subject, Throwable cause) {
    this(subject + ": " + describe(cause));
  }

  /** One line, without PostgreSQL's detail, which can quote a row. */
  public static String describe(Throwable failure) {
    Throwable telling = failure;
    while ((telling instanceof ExecutionException || telling instanceof KafkaException)
        && telling.getCause() != null) {
      telling = telling.getCause();
    }
    String message = String.valueOf(telling.getMessage()).lines().findFirst().orElse("");
    boolean speaksForItself =
        telling instanceof OperationException || telling instanceof SQLException;
    return Secrets.mask(
        speaksForItself ? message : telling.getClass().getSimpleName() + ": " + message);
  }
}

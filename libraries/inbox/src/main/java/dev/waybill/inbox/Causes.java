package dev.waybill.inbox;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes exceptions without their messages, which may quote a payload. */
final class Causes {
  private static final int DEEPEST = 20;

  private Causes() {}

  static Stream<Throwable> chain(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST);
  }

  static String describe(Throwable failure) {
    return chain(failure).map(Causes::label).collect(Collectors.joining(", caused by "));
  }

  /** A stand-in for the log, with the same stack traces. */
  static Throwable redacted(Throwable failure) {
    List<Throwable> chain = chain(failure).toList();
    Throwable copy = null;
    for (int i = chain.size() - 1; i >= 0; i--) {
      copy = new Throwable(label(chain.get(i)), copy);
      copy.setStackTrace(chain.get(i).getStackTrace());
    }
    return requireNonNull(copy);
  }

  private static String label(Throwable failure) {
    String name = failure.getClass().getName();
    return failure instanceof SQLException sql && sql.getSQLState() != null
        ? name + " (SQLSTATE " + sql.getSQLState() + ")"
        : name;
  }
}

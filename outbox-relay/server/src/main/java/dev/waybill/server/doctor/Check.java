package dev.waybill.server.doctor;

/**
 * One thing that {@code doctor} looked at.
 *
 * @param fix empty if there is nothing to do
 */
public record Check(String name, Level level, String found, String fix) {

  /** Advice is for production, and does not make a check-up fail. */
  public enum Level {
    OK,
    ADVICE,
    FINDING,
    UNCHECKED
  }

  static Check require(String name, boolean holds, String found, String fix) {
    return new Check(name, holds ? Level.OK : Level.FINDING, found, holds ? "" : fix);
  }

  static Check advise(String name, boolean holds, String found, String fix) {
    return new Check(name, holds ? Level.OK : Level.ADVICE, found, holds ? "" : fix);
  }
}

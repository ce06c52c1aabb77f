package dev.waybill.server.access;

/** What a report amounts to. */
public enum Verdict {
  SOUND(0),
  FINDINGS(1),
  UNCHECKED(2);

  private final int exitCode;

  Verdict(int exitCode) {
    this.exitCode = exitCode;
  }

  /** A finding is certain, so it outranks what could not be checked. */
  public static Verdict of(boolean findings, boolean unchecked) {
    if (findings) {
      return FINDINGS;
    }
    return unchecked ? UNCHECKED : SOUND;
  }

  public int exitCode() {
    return exitCode;
  }
}

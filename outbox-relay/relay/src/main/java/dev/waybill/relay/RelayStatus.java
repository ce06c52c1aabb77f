package dev.waybill.relay;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A relay at one moment. The counts are since it started.
 *
 * @param advancing whether it leads, and its position has moved in the last few seconds
 * @param lag the age of the last commit that it has relayed, once it leads and has relayed one
 * @param problem why it waits or has halted
 */
public record RelayStatus(
    String name,
    Role role,
    boolean advancing,
    @Nullable Duration lag,
    long published,
    long parked,
    long repairs,
    long terms,
    @Nullable String problem) {

  /** What the relay is doing. */
  public enum Role {
    /** Starting, or the database or the broker has failed it. It keeps trying. */
    WAITING,
    /** Ready, while another relay leads. */
    STANDBY,
    LEADER,
    /** It needs an operator. */
    HALTED
  }

  /** Whether it is doing its job, as a standby or as a leader that advances. */
  public boolean healthy() {
    return role == Role.STANDBY || advancing;
  }
}

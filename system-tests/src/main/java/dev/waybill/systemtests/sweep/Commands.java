package dev.waybill.systemtests.sweep;

/** The operator's commands. Each is a new process, so there is no repeated request to time. */
record Commands(Stack stack, Subject subject, Timings timings) {
  private static final String SOUND =
      """
      status
      doctor
      doctor --sql
      verify
      verify --id {event}
      verify --key {employee}
      verify --correlation-id {correlation} --type PayrollClosed
      trace {event}
      trace --key {employee}
      parked
      parked retry --all
      replay --correlation-id {correlation} --dry-run
      replay --id {event}
      actions
      migrate
      status --help
      """;

  /** A sound stack has nothing to resume, and its relay is running. */
  private static final String REFUSED =
      """
      resume --from checkpoint
      retire
      """;

  void time() {
    SOUND.lines().forEach(line -> time(line, 0));
    REFUSED.lines().forEach(line -> time(line, 2));
  }

  private void time(String line, int exitCode) {
    String[] words = Subject.words(subject.fill(line)).toArray(String[]::new);
    timings.once("waybill " + line, () -> stack.command(exitCode, words));
  }
}

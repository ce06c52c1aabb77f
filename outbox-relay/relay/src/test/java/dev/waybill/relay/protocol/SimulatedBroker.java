package dev.waybill.relay.protocol;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.waybill.store.held.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** One leader's transactional producer. */
final class SimulatedBroker implements Broker {
  private final World world;
  private int epoch = -1;
  private List<Delivery> records;
  private Position position;

  SimulatedBroker(World world) {
    this.world = world;
  }

  @Override
  public Last last() {
    return world.around(
        () -> true,
        () -> {
          world.aboutToFence = true;
          return new Last(world.lastOutcome, world.unmarked);
        });
  }

  @Override
  public void fence() {
    epoch =
        world.around(
            () -> true,
            () -> {
              world.lastOutcome = Outcome.ABORTED_OR_FORGOTTEN;
              world.unmarked = List.of();
              world.aboutToFence = false;
              return ++world.producerEpoch;
            });
  }

  @Override
  public boolean resend(List<Span> spans, Function<List<EventRef>, Set<EventRef>> ownAmong) {
    commit(spans.stream().collect(toMap(Span::topic, world.stranded::get)));
    return true;
  }

  @Override
  public Optional<Position> readPosition() {
    return world.around(
        () -> world.unmarked.stream().noneMatch(span -> span.topic().equals("position")),
        () -> Optional.ofNullable(world.position));
  }

  @Override
  public Optional<Refusal> prepare(List<Delivery> deliveries, Position next) {
    return world.around(
        () -> epoch == world.producerEpoch,
        () -> {
          world.lastOutcome = Outcome.OPEN;
          Optional<Refusal> refusal =
              deliveries.stream().flatMap(d -> world.refusal(d).stream()).findFirst();
          records = refusal.isEmpty() ? deliveries : null;
          position = next;
          return refusal;
        });
  }

  @Override
  public void commit() {
    Map<String, Runnable> topics = new TreeMap<>();
    Position next = position;
    topics.put("position", () -> world.position = next);
    records.stream()
        .collect(groupingBy(Delivery::topic))
        .forEach((topic, own) -> topics.put(topic, () -> world.published.addAll(own)));
    commit(topics);
  }

  /** Takes, for each topic, what its marker brings about. */
  private void commit(Map<String, Runnable> topics) {
    List<Span> unmarked =
        world.around(
            () -> epoch == world.producerEpoch,
            () -> {
              List<Span> skipped = new ArrayList<>();
              topics.forEach((topic, marking) -> {
                if (world.skipsMarker()) {
                  Span span = new Span(topic, 0, world.stranded.size(), Long.MAX_VALUE);
                  world.stranded.put(span, marking);
                  skipped.add(span);
                } else {
                  marking.run();
                }
              });
              world.lastOutcome = Outcome.COMMITTED;
              world.unmarked = skipped;
              return skipped;
            });
    if (!unmarked.isEmpty()) {
      throw new World.TermLost();
    }
  }

  @Override
  public void abort() {
    records = null;
  }
}

package dev.waybill.relay.protocol;

import dev.waybill.store.held.Delivery;
import java.util.List;
import java.util.Optional;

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
  public void fence() {
    epoch = world.around(() -> true, () -> ++world.producerEpoch);
  }

  @Override
  public Optional<Position> readPosition() {
    return world.around(() -> true, () -> Optional.ofNullable(world.position));
  }

  @Override
  public Optional<Refusal> prepare(List<Delivery> deliveries, Position next) {
    return world.around(
        () -> epoch == world.producerEpoch,
        () -> {
          Optional<Refusal> refusal =
              deliveries.stream().flatMap(d -> world.refusal(d).stream()).findFirst();
          records = refusal.isEmpty() ? deliveries : null;
          position = next;
          return refusal;
        });
  }

  @Override
  public void commit() {
    world.around(
        () -> epoch == world.producerEpoch,
        () -> {
          world.position = position;
          return world.published.addAll(records);
        });
  }

  @Override
  public void abort() {
    records = null;
  }
}

package dev.waybill.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.events.foreign.Shipped;
import java.time.DayOfWeek;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventTypesTest {
  private static final List<String> FOREIGN = List.of(Shipped.class.getPackageName());

  private final EventTypes types = new EventTypes();

  record OrderId(long value) {}

  @Event(name = "Placed", aggregate = "order", key = "id")
  record Placed(OrderId id) {}

  @Event(name = "Placed", aggregate = "order", key = "id")
  record PlacedAgain(String id) {}

  @Event(name = "Placed", version = 2, aggregate = "order", key = "id")
  record PlacedV2(String id) {}

  @Event(name = "Placed")
  record PlacedView() {}

  record Bare(DayOfWeek day, List<String> parts) {
    String joined() {
      return String.join("/", parts);
    }
  }

  @Test
  void namesByAnnotationTableAndPackage() {
    var mapped = new EventTypes(List.of(EventType.named("Tabled", Bare.class)), FOREIGN);
    assertThat(mapped.typeOf(Placed.class).name()).isEqualTo("Placed");
    assertThat(mapped.typeOf(Bare.class).name()).isEqualTo("Tabled");
    assertThat(mapped.typeOf(Shipped.class).name()).isEqualTo("Shipped");
  }

  @Test
  void theTableOverridesAnnotationAndPackage() {
    var mapped =
        new EventTypes(
            List.of(EventType.named("A", Placed.class), EventType.named("B", Shipped.class)),
            FOREIGN);
    assertThat(mapped.typeOf(Placed.class).name()).isEqualTo("A");
    assertThat(mapped.typeOf(Shipped.class).name()).isEqualTo("B");
  }

  @Test
  void twoOwnersOfANameClashEachTime() {
    types.typeOf(Placed.class);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> types.keyOf(new PlacedAgain("1")))
          .hasMessageContainingAll(Placed.class.getName(), PlacedAgain.class.getName());
    }
  }

  @Test
  void aPackageClashesWithTheTable() {
    var mapped =
        new EventTypes(
            List.of(EventType.named("Shipped", Bare.class).keyedBy("a", "day")), FOREIGN);
    assertThatThrownBy(() -> mapped.typeOf(Shipped.class)).hasMessageContaining("claimed by both");
  }

  @Test
  void aClassHasOneName() {
    var table = List.of(EventType.named("A", Bare.class), EventType.named("B", Bare.class));
    assertThatThrownBy(() -> new EventTypes(table, List.of())).hasMessageContaining("mapped twice");
  }

  @Test
  void readersAndOtherVersionsDoNotClash() {
    assertThat(List.of(PlacedView.class, Placed.class, PlacedV2.class))
        .extracting(eventClass -> types.typeOf(eventClass).name())
        .containsOnly("Placed");
    assertThatThrownBy(() -> types.keyOf(new PlacedView()))
        .hasMessageContaining("read but not published");
  }

  @Test
  void keysHoldNoClassName() {
    var bare = new Bare(DayOfWeek.MONDAY, List.of("a", "b"));
    assertThat(types.keyOf(new Placed(new OrderId(7)))).isEqualTo("7");
    assertThat(keyedBy("day").keyOf(bare)).isEqualTo("MONDAY");
    assertThat(keyedBy("joined").keyOf(bare)).isEqualTo("a/b");
  }

  @Test
  void refusesDeclarationsThatCannotWork() {
    EventType type = EventType.named("A", Bare.class);
    assertThatThrownBy(() -> keyedBy("parts")).hasMessageContaining("no fixed form");
    assertThatThrownBy(() -> keyedBy("missing")).hasMessageContaining("names no component");
    assertThatThrownBy(() -> type.keyedBy("", "day"))
        .hasMessageContaining("both aggregate and key");
    assertThatThrownBy(() -> type.atVersion(0)).hasMessageContaining("start at 1");
    assertThatThrownBy(() -> types.typeOf(Bare.class)).hasMessageContaining("is not an event");
  }

  private static EventTypes keyedBy(String key) {
    return new EventTypes(List.of(EventType.named("A", Bare.class).keyedBy("a", key)), List.of());
  }
}

package dev.waybill.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventIdsTest {
  private static final Instant NOW = Instant.parse("2026-04-01T00:00:00Z");

  @Test
  void riseAsPostgresSortsThemWhileTheClockJumpsBothWays() {
    var random = new Random(1);
    InstantSource erratic = () -> NOW.plusMillis(random.nextInt(100_000));
    List<UUID> ids =
        Stream.generate(EventIds.rising(erratic.withZone(ZoneOffset.UTC))::next)
            .limit(10_000)
            .toList();
    assertThat(ids).allMatch(id -> id.version() == 7 && id.variant() == 2);
    assertThat(ids.stream().map(UUID::toString).toList()).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void holdTheTimeAndDifferBetweenSources() {
    Clock stopped = Clock.fixed(NOW, ZoneOffset.UTC);
    UUID id = EventIds.rising(stopped).next();
    assertThat(id.getMostSignificantBits() >>> 16).isEqualTo(NOW.toEpochMilli());
    assertThat(EventIds.rising(stopped).next()).isNotEqualTo(id);
  }

  @Test
  void areDistinctAcrossThreads() {
    assertThat(
            Stream.generate(EventIds.rising()::next).parallel().limit(100_000).distinct().count())
        .isEqualTo(100_000);
  }
}

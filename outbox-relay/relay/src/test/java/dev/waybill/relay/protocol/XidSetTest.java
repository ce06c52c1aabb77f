package dev.waybill.relay.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XidSetTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10:10:         | false | {[0,10)}
          10:20:10,11,15 | false | {[0,10),[12,15),[16,20)}
          10:20:10,19    | false | {[0,10),[11,19)}
          10:20:10,15,1  | true  | {[0,10),[11,15)}
          10:20:10,15,   | true  | {[0,10),[11,15)}
          10:20:10,15    | true  | {[0,10)}
          """)
  void aSnapshotThatWasCutShortClaimsNothingPastItsLastWholeId(
      String snapshot, boolean cutShort, String ended) {
    assertThat(XidSet.endedAt(snapshot, cutShort)).hasToString(ended);
  }

  @Test
  void unionsAgreeWithABitSetAndSurviveTheirText() {
    Random random = new Random(1);
    XidSet set = XidSet.below(5);
    BitSet model = new BitSet();
    model.set(0, 5);
    for (int step = 0; step < 300; step++) {
      int xid = random.nextInt(120);
      set = XidSet.parse(set.union(XidSet.of(xid)).toString());
      model.set(xid);
      for (int probe = 0; probe < 125; probe++) {
        assertThat(set.contains(probe)).isEqualTo(model.get(probe));
      }
    }
    assertThat(set.ranges()).isEqualTo(model.stream().filter(i -> !model.get(i + 1)).count());
  }
}

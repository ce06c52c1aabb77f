package dev.waybill.systemtests.harness;

import dev.waybill.systemtests.harness.DeliveryChecker.Committed;
import dev.waybill.systemtests.harness.DeliveryChecker.Written;
import dev.waybill.systemtests.harness.Findings.Kind;
import java.util.Map;
import java.util.TreeMap;

/** What has arrived of one key's events. It grows only with the gaps among them. */
final class KeyHistory {
  private final String key;

  /** The first and last number of each run of events that was passed over. */
  private final TreeMap<Long, Long> gaps = new TreeMap<>();

  private long highest;
  private long markSum;
  private String lastSequence = "";

  KeyHistory(String key) {
    this.key = key;
  }

  long highest() {
    return highest;
  }

  void arrived(Written event, String sequence, Findings findings) {
    long number = event.number();
    if (number > highest) {
      if (number > highest + 1) {
        gaps.put(highest + 1, number - 1);
      }
      if (sequence.compareTo(lastSequence) <= 0) {
        findings.add(Kind.REORDERED, 1, name(number) + " has a ce_sequence that does not rise");
      }
      highest = number;
      lastSequence = sequence;
    } else if (fillGap(number)) {
      findings.add(Kind.REORDERED, 1, name(number) + " came after #" + highest);
    } else {
      findings.add(Kind.DUPLICATED, 1, name(number));
      return;
    }
    markSum += event.mark();
  }

  void compare(Committed committed, Findings findings) {
    long count = committed.count();
    long beyond = highest - count;
    for (Map.Entry<Long, Long> gap : gaps.entrySet()) {
      lost(gap.getKey(), Math.min(gap.getValue(), count), findings);
      beyond -= Math.max(0, gap.getValue() - Math.max(gap.getKey() - 1, count));
    }
    lost(highest + 1, count, findings);
    if (beyond > 0) {
      findings.add(Kind.INVENTED, beyond, name(highest) + " when " + count + " were committed");
    } else if (highest == count && gaps.isEmpty() && markSum != committed.markSum()) {
      findings.add(Kind.INVENTED, 1, key + " has an uncommitted event in a committed one's place");
    }
  }

  private void lost(long first, long last, Findings findings) {
    if (first <= last) {
      findings.add(Kind.LOST, last - first + 1, name(first) + (first < last ? "-" + last : ""));
    }
  }

  private boolean fillGap(long number) {
    Map.Entry<Long, Long> gap = gaps.floorEntry(number);
    if (gap == null || gap.getValue() < number) {
      return false;
    }
    gaps.remove(gap.getKey());
    if (gap.getKey() < number) {
      gaps.put(gap.getKey(), number - 1);
    }
    if (number < gap.getValue()) {
      gaps.put(number + 1, gap.getValue());
    }
    return true;
  }

  private String name(long number) {
    return key + " #" + number;
  }
}

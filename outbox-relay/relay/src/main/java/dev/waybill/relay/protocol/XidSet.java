package dev.waybill.relay.protocol;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of transaction ids, kept as ranges. Its text is an {@code int8multirange}. */
public final class XidSet {
  public static final XidSet EMPTY = new XidSet(new long[0]);

  /** Rising pairs of an inclusive start and an exclusive end. */
  private final long[] bounds;

  private XidSet(long[] bounds) {
    this.bounds = bounds;
  }

  public static XidSet of(long xid) {
    return new XidSet(new long[] {xid, xid + 1});
  }

  public static XidSet below(long xid) {
    return xid <= 0 ? EMPTY : new XidSet(new long[] {0, xid});
  }

  public static XidSet parse(String multirange) {
    return new XidSet(
        Arrays.stream(multirange.split("\\D+", -1))
            .filter(number -> !number.isEmpty())
            .mapToLong(Long::parseLong)
            .toArray());
  }

  /**
   * The transactions that had ended at a {@code pg_snapshot}.
   *
   * @param cutShort whether the text may have lost the end of its list of running transactions
   */
  public static XidSet endedAt(String snapshot, boolean cutShort) {
    String[] numbers = snapshot.split("[:,]", -1);
    int whole =
        cutShort || numbers[numbers.length - 1].isEmpty() ? numbers.length - 1 : numbers.length;
    LongStream.Builder bounds = LongStream.builder();
    long start = 0;
    for (int i = 2; i < whole; i++) {
      long running = Long.parseLong(numbers[i]);
      if (start < running) {
        bounds.add(start).add(running);
      }
      start = running + 1;
    }
    long xmax = Long.parseLong(numbers[1]);
    if (!cutShort && start < xmax) {
      bounds.add(start).add(xmax);
    }
    return new XidSet(bounds.build().toArray());
  }

  public boolean contains(long xid) {
    int found = Arrays.binarySearch(bounds, xid);
    return found >= 0 ? found % 2 == 0 : -found % 2 == 0;
  }

  public XidSet union(XidSet other) {
    long[] merged = new long[bounds.length + other.bounds.length];
    int size = 0;
    for (int mine = 0, theirs = 0; mine < bounds.length || theirs < other.bounds.length; ) {
      boolean takeMine =
          theirs == other.bounds.length
              || (mine < bounds.length && bounds[mine] <= other.bounds[theirs]);
      long start = takeMine ? bounds[mine++] : other.bounds[theirs++];
      long end = takeMine ? bounds[mine++] : other.bounds[theirs++];
      if (size > 0 && start <= merged[size - 1]) {
        merged[size - 1] = Math.max(merged[size - 1], end);
      } else {
        merged[size++] = start;
        merged[size++] = end;
      }
    }
    return new XidSet(Arrays.copyOf(merged, size));
  }

  /** The first id above all in the set. */
  long end() {
    return bounds.length == 0 ? 0 : bounds[bounds.length - 1];
  }

  int ranges() {
    return bounds.length / 2;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof XidSet set && Arrays.equals(bounds, set.bounds);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bounds);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (int i = 0; i < bounds.length; i += 2) {
      text.add("[" + bounds[i] + "," + bounds[i + 1] + ")");
    }
    return text.toString();
  }
}

package dev.waybill.payroll.workforce;

import dev.waybill.payroll.workforce.domain.Versioned;
import java.util.Collection;
import java.util.List;

/** A table that holds the newest version of each input. */
public interface Projection<T extends Versioned<T>> {
  /** What is stored that these inputs could replace or contradict. */
  List<T> relatedTo(Collection<T> inputs);

  /** Stores inputs, in place of the earlier versions in {@code replaced}. */
  void store(Collection<T> inputs, Collection<T> replaced);
}

package recut.spark;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.spark.util.AccumulatorV2;
import recut.internal.Warnings;

/** Carries the warnings of a table's tasks to the driver, which logs each once. */
final class DriverWarnings extends AccumulatorV2<String, List<String>> {
  private static final long serialVersionUID = 1;

  /** A table of many files may draw a warning for each. */
  private static final int MOST = 100;

  private final LinkedHashSet<String> seen = new LinkedHashSet<>();

  @Override
  public synchronized void add(String warning) {
    if (seen.size() <= MOST && seen.add(warning) && isAtDriverSide()) {
      Warnings.log(seen.size() <= MOST ? warning : "further warnings of this table are left out");
    }
  }

  @Override
  public void merge(AccumulatorV2<String, List<String>> other) {
    other.value().forEach(this::add);
  }

  @Override
  public synchronized List<String> value() {
    return new ArrayList<>(seen);
  }

  @Override
  public synchronized boolean isZero() {
    return seen.isEmpty();
  }

  @Override
  public synchronized AccumulatorV2<String, List<String>> copy() {
    DriverWarnings copy = new DriverWarnings();
    copy.seen.addAll(seen);
    return copy;
  }

  @Override
  public synchronized void reset() {
    seen.clear();
  }
}

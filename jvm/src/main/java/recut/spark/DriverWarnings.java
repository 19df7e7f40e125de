package recut.spark;

import java.util.List;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import recut.internal.Warnings;

/**
 * Logs each warning of a table's tasks once, on the driver. The copies that go to the tasks are of
 * Spark's own class: the threads that take the tasks' results cannot see a jar that came by ADD
 * JAR.
 */
final class DriverWarnings extends CollectionAccumulator<String> {
  private static final long serialVersionUID = 1;

  /** A table of many files may draw a warning for each. */
  private static final int MOST = 100;

  /** Keeps a warning in this accumulator or a task's copy, unless it is known or one too many. */
  static void give(CollectionAccumulator<String> to, String warning) {
    synchronized (to) {
      List<String> seen = to.value();
      if (seen.size() <= MOST && !seen.contains(warning)) {
        to.add(warning);
        if (to instanceof DriverWarnings) {
          Warnings.log(
              seen.size() < MOST ? warning : "further warnings of this table are left out");
        }
      }
    }
  }

  @Override
  public void merge(AccumulatorV2<String, List<String>> other) {
    other.value().forEach(warning -> give(this, warning));
  }
}

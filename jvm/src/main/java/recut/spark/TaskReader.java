package recut.spark;

import java.io.IOException;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import recut.internal.FileRegion;
import recut.internal.Records;
import recut.internal.Split;
import recut.internal.Warnings;

/** Goes through the batches of a task's splits. */
abstract class TaskReader<T> implements PartitionReader<T> {
  private final Stage stage;
  private final Task task;
  private int opened;
  private long rejected;

  /** Null between splits. */
  Records records;

  TaskReader(Stage stage, Task task) {
    this.stage = stage;
    this.task = task;
  }

  /** Called once {@link #records} is open, before its first batch. */
  abstract void begin(FileRegion region, InternalRow partitionValues) throws IOException;

  /** Moves to the next batch that has a record; false after the last. */
  final boolean nextBatch() throws IOException {
    try (Warnings diverted = stage.warnOnDriver()) {
      while (records == null || !records.nextBatch()) {
        closeSplit();
        if (opened == task.splits.length) {
          return false;
        }
        Split split = task.splits[opened];
        FileRegion region = split.region;
        InputFileBlockHolder.set(region.path.toUri().toString(), region.start, region.length);
        records = new Records(stage.conf(), split, count -> rejected += count);
        begin(region, task.partitionValues[opened++]);
      }
      return true;
    }
  }

  private void closeSplit() throws IOException {
    Records done = records;
    records = null;
    if (done != null) {
      done.close();
    }
  }

  @Override
  public final CustomTaskMetric[] currentMetricsValues() {
    return new CustomTaskMetric[] {
      new CustomTaskMetric() {
        @Override
        public String name() {
          return RecutScan.Rejected.NAME;
        }

        @Override
        public long value() {
          return rejected;
        }
      }
    };
  }

  @Override
  public final void close() throws IOException {
    opened = task.splits.length;
    InputFileBlockHolder.unset();
    closeSplit();
  }
}

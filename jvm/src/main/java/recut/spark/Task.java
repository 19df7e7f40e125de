package recut.spark;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import recut.internal.Split;

/** The splits that one task reads in turn. */
final class Task implements InputPartition {
  private static final long serialVersionUID = 1;

  final Split[] splits;

  /** For each split, a row of the query's columns in which only the partition columns are set. */
  final InternalRow[] partitionValues;

  Task(Split[] splits, InternalRow[] partitionValues) {
    this.splits = splits;
    this.partitionValues = partitionValues;
  }

  @Override
  public String[] preferredLocations() {
    return Splits.hosts(Arrays.asList(splits));
  }
}

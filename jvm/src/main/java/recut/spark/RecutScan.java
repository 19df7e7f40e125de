package recut.spark;

import java.util.Arrays;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructType;
import recut.internal.Records;

/** One query's reading of a table. */
final class RecutScan implements SupportsPushDownRequiredColumns, SupportsReportStatistics, Batch {
  private final RecutTable table;
  private StructType columns = RecutTable.COLUMNS;

  RecutScan(RecutTable table) {
    this.table = table;
  }

  @Override
  public void pruneColumns(StructType required) {
    columns = required;
  }

  @Override
  public Scan build() {
    return this;
  }

  @Override
  public StructType readSchema() {
    return columns;
  }

  @Override
  public String description() {
    return table.name();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    boolean withOffsets = Arrays.asList(columns.fieldNames()).contains("offset");
    return table.splits(withOffsets).stream()
        .map(RowReader.Partition::new)
        .toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return RowReader.factory(table.conf, columns);
  }

  @Override
  public Statistics estimateStatistics() {
    return new Statistics() {
      @Override
      public OptionalLong sizeInBytes() {
        return OptionalLong.of(table.storedBytes());
      }

      @Override
      public OptionalLong numRows() {
        return OptionalLong.empty();
      }
    };
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return new CustomMetric[] {new Rejected()};
  }

  /** Spark makes this by its name. */
  public static final class Rejected extends CustomSumMetric {
    static final String NAME = "rejectedRecords";

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public String description() {
      return Records.REJECTED_COUNTER;
    }
  }
}

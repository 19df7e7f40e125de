package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import recut.internal.Records;
import recut.internal.Split;

/** One query's reading of a table. Spark 3.5 shows whole filters only to a FileScanBuilder. */
final class RecutScan extends FileScanBuilder implements SupportsReportStatistics, Batch {
  private final RecutTable table;
  private final Listing listing;
  private StructType columns;
  private List<Expression> filters = Collections.emptyList();
  private List<FileStatus> files; // that the filters leave

  RecutScan(RecutTable table, Listing listing) {
    super(table.spark, listing.index, table.data);
    this.listing = listing;
    this.table = table;
    columns = table.schema;
  }

  /** A struct keeps all its members. */
  @Override
  public void pruneColumns(StructType required) {
    columns =
        new StructType(
            Arrays.stream(required.fieldNames())
                .map(table.schema::apply)
                .toArray(StructField[]::new));
  }

  @Override
  public scala.collection.immutable.Seq<Expression> pushFilters(
      scala.collection.immutable.Seq<Expression> all) {
    pushFilters((scala.collection.Seq<Expression>) all);
    return all;
  }

  /** As Scala 2.12 calls it. The filters only prune partitions, so Spark still applies them all. */
  public scala.collection.Seq<Expression> pushFilters(scala.collection.Seq<Expression> all) {
    filters = Scala.list(all);
    return all;
  }

  @Override
  public Scan build() {
    files = listing.filesFor(filters);
    return this;
  }

  @Override
  public StructType readSchema() {
    return columns;
  }

  @Override
  public String description() {
    return table.name() + ", " + files.size() + " of " + listing.files.size() + " files";
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    if (files.isEmpty()) {
      return new InputPartition[0];
    }
    try {
      List<InputPartition> tasks = new ArrayList<>();
      for (List<Split> splits : table.splits.pack(files, splits())) {
        InternalRow[] values =
            splits.stream()
                .map(split -> partitionValues(split.region.path))
                .toArray(InternalRow[]::new);
        tasks.add(new Task(splits.toArray(new Split[0]), values));
      }
      return tasks.toArray(new InputPartition[0]);
    } catch (IOException e) {
      throw RecutSource.unchecked(e);
    }
  }

  private List<Split> splits() throws IOException {
    boolean withOffsets =
        !table.isTyped && Arrays.stream(columns.fieldNames()).anyMatch("offset"::equalsIgnoreCase);
    if (!table.hasRejects) {
      return table.splits.plan(files, withOffsets);
    }
    // A file of rejects is named after its split, so every query must have the same splits.
    Set<Path> chosen = files.stream().map(FileStatus::getPath).collect(Collectors.toSet());
    return table.splits.plan(listing.files, withOffsets).stream()
        .filter(split -> chosen.contains(split.region.path))
        .collect(Collectors.toList());
  }

  private InternalRow partitionValues(Path file) {
    return new GenericInternalRow(
        Arrays.stream(columns.fields())
            .map(column -> listing.partitionValue(file, column))
            .toArray());
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new Readers(table, columns);
  }

  @Override
  public Statistics estimateStatistics() {
    return new Statistics() {
      @Override
      public OptionalLong sizeInBytes() {
        return OptionalLong.of(Splits.storedBytes(files));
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

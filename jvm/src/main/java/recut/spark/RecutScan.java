package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
import recut.internal.Rejects;
import recut.internal.Split;

/** One query's reading of a table. Spark 3.5 shows whole filters only to a FileScanBuilder. */
final class RecutScan extends FileScanBuilder implements SupportsReportStatistics, Batch {
  private static final int ROW_OVERHEAD = 8;

  private final SourceTable source;
  private final RecutTable table;
  private final Listing listing;
  private StructType columns;
  private List<Expression> filters = Collections.emptyList();
  private List<FileStatus> files; // that the filters leave

  RecutScan(SourceTable source) {
    this(source, source.list());
  }

  private RecutScan(SourceTable source, Listing listing) {
    super(source.table().spark, listing.index, source.table().data);
    this.source = source;
    this.listing = listing;
    table = source.table();
    columns = table.schema;
  }

  @Override
  public void pruneColumns(StructType required) {
    StructType all =
        table.checksEveryColumn ? table.schema : Pruning.insideColumns(table.schema, required);
    columns =
        new StructType(
            Arrays.stream(required.fieldNames()).map(all::apply).toArray(StructField[]::new));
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
    return source.name() + ", " + files.size() + " of " + listing.files.size() + " files";
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    try {
      List<Split> chosen = table.hasRejects ? splitsWithRejects() : plan(files);
      List<InputPartition> tasks = new ArrayList<>();
      for (List<Split> splits : table.splits.pack(files, chosen)) {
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

  private boolean reads(String column) {
    return Arrays.stream(columns.fieldNames()).anyMatch(column::equalsIgnoreCase);
  }

  private List<Split> plan(List<FileStatus> some) throws IOException {
    return some.isEmpty()
        ? Collections.emptyList()
        : table.splits.plan(some, !table.isTyped && reads("offset"));
  }

  /** A file of rejects is named after its split, so every query must have the same splits. */
  private List<Split> splitsWithRejects() throws IOException {
    List<Split> all = plan(listing.files);
    Rejects.prepareFolder(table.stage.conf(), all);
    Set<Path> chosen = files.stream().map(FileStatus::getPath).collect(Collectors.toSet());
    return all.stream()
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
    try {
      return new Readers(table, columns);
    } catch (IOException e) {
      throw RecutSource.unchecked(e);
    }
  }

  @Override
  public Statistics estimateStatistics() {
    return new Statistics() {
      @Override
      public OptionalLong sizeInBytes() {
        return OptionalLong.of((long) (expandedBytes(table, files) * shareOfColumns()));
      }

      @Override
      public OptionalLong numRows() {
        return OptionalLong.empty();
      }
    };
  }

  static long expandedBytes(RecutTable table, List<FileStatus> files) {
    double factor = table.spark.sessionState().conf().fileCompressionFactor();
    return (long) (Splits.storedBytes(files) * factor);
  }

  /** As Spark reckons it for its own readers. Without types, the value is all of the file. */
  private double shareOfColumns() {
    return !table.isTyped && reads("value")
        ? 1
        : (double) (ROW_OVERHEAD + columns.defaultSize())
            / (ROW_OVERHEAD + table.schema.defaultSize());
  }

  /** Equal scans share an exchange. The filters count only through the files that they leave. */
  @Override
  public boolean equals(Object other) {
    if (!(other instanceof RecutScan)) {
      return false;
    }
    RecutScan scan = (RecutScan) other;
    return columns.equals(scan.columns)
        && Objects.equals(files, scan.files)
        && (source == scan.source || source.definition().equals(scan.source.definition()));
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return table.hasRejects ? new CustomMetric[] {new Rejected()} : new CustomMetric[0];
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

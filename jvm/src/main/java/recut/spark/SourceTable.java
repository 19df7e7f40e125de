package recut.spark;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.objenesis.ObjenesisStd;
import recut.internal.Settings;
import scala.Option;

/**
 * A {@link RecutTable} as Spark sees it. Only a {@code FileTable} answers {@code inputFiles} and
 * {@code refreshByPath}; nothing of that class is used but its type.
 *
 * <p>The options are not looked at until Spark asks for the columns, which it does not do before a
 * write. So a write is refused as such, and not for its missing path.
 */
final class SourceTable extends FileTable {
  private SparkSession spark;
  private Map<String, String> given;
  private StructType columns;
  private Transform[] partitioning;
  private boolean isComplete;

  private RecutTable table;
  private volatile Listing latest;

  /** Never called: the superclass's constructor has another signature under Scala 2.12. */
  private SourceTable() {
    super(null, null, null, null);
  }

  /** The arguments are those of {@link RecutTable}. */
  static SourceTable of(
      SparkSession spark,
      Map<String, String> given,
      StructType columns,
      Transform[] partitioning,
      boolean isComplete) {
    // Its cache goes by the name of the class, which each session of Spark Connect loads anew.
    SourceTable made = new ObjenesisStd(false).newInstance(SourceTable.class);
    made.spark = spark;
    made.given = new LinkedHashMap<>(given);
    made.columns = columns;
    made.partitioning = partitioning;
    made.isComplete = isComplete;
    return made;
  }

  synchronized RecutTable table() {
    if (table == null) {
      try {
        table =
            new RecutTable(spark, RecutSource.optionsOf(given), columns, partitioning, isComplete);
      } catch (IOException e) {
        throw RecutSource.unchecked(e);
      }
      latest = table.firstListing;
    }
    return table;
  }

  /** Each query lists the files again, since Spark tells no such source of a REFRESH TABLE. */
  Listing list() {
    try {
      Listing now = Listing.again(table());
      latest = now;
      return now;
    } catch (IOException e) {
      throw RecutSource.unchecked(e);
    }
  }

  Listing latestListing() {
    table();
    return latest;
  }

  @Override
  public PartitioningAwareFileIndex fileIndex() {
    return latestListing().index;
  }

  @Override
  public String name() {
    return "recut " + table().options.paths;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 4.0 still requires it
  public StructType schema() {
    return table().schema;
  }

  @Override
  public Transform[] partitioning() {
    return new Transform[0];
  }

  @Override
  public Map<String, String> properties() {
    return Collections.emptyMap();
  }

  /** Whichever session analyses a query of this table asks for these, before it optimises that. */
  @Override
  public Set<TableCapability> capabilities() {
    OverwriteCheck.addTo(SparkSession.active());
    return EnumSet.of(TableCapability.BATCH_READ);
  }

  /** A catalog's table gets the options of {@code read.option(...).table()} only here. */
  @Override
  public RecutScan newScanBuilder(CaseInsensitiveStringMap ofQuery) {
    if (!RecutSource.isFromCatalog(given) || ofQuery.isEmpty()) {
      return new RecutScan(this);
    }
    Map<String, String> merged = new LinkedHashMap<>(given);
    ofQuery
        .asCaseSensitiveMap()
        .forEach(
            (name, value) -> {
              if (!name.equalsIgnoreCase("inferSchema") && !name.equalsIgnoreCase("path")) {
                merged.remove(TableCatalog.OPTION_PREFIX + name); // so that it comes last, and wins
                merged.put(TableCatalog.OPTION_PREFIX + name, value);
              }
            });
    return new RecutScan(of(spark, merged, columns, partitioning, isComplete));
  }

  /** Tables that are equal in this give the same rows from the same files. */
  List<Object> definition() {
    Map<String, String> options = new LinkedHashMap<>(given);
    if (RecutSource.isFromCatalog(given)) {
      // Its other properties, such as statistics, come and go.
      options.keySet().removeIf(name -> !name.startsWith(TableCatalog.OPTION_PREFIX));
    }
    return Arrays.asList(
        table().options.paths,
        options,
        Settings.optionsIn(table().stage.conf()),
        table().schema,
        table().flags);
  }

  /** Spark 4 makes a catalog's table anew for each query, and finds its cache by equality. */
  @Override
  public boolean equals(Object other) {
    return other == this
        || other instanceof SourceTable
            && RecutSource.isFromCatalog(given)
            && RecutSource.isFromCatalog(((SourceTable) other).given)
            && definition().equals(((SourceTable) other).definition());
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public String formatName() {
    return "recut";
  }

  @Override
  public Option<StructType> inferSchema(scala.collection.immutable.Seq<FileStatus> files) {
    return Option.apply(schema());
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    throw RecutSource.refusalToWrite();
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw RecutSource.refusalToWrite();
  }
}

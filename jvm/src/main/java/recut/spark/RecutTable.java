package recut.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import recut.internal.Rejects;
import recut.internal.Settings;
import recut.internal.Tables;

/** One {@code load}, or one table of a catalog. Its columns are settled at once. */
final class RecutTable {
  final SparkSession spark;
  final TableOptions options;
  final StructType schema;

  /** The columns that come from the records, not from the names of directories. */
  final StructType data;

  final boolean isTyped;

  /** Those of {@link Tables}. */
  final int flags;

  final boolean hasRejects;

  /** Whether a record is judged by the columns and members that a query leaves out, too. */
  final boolean checksEveryColumn;

  final Listing firstListing;
  final Stage stage;
  final Splits splits;

  /** Unless the schema {@code isComplete}, it gains the partition columns that it lacks. */
  RecutTable(
      SparkSession spark,
      TableOptions options,
      StructType given,
      Transform[] partitioning,
      boolean isComplete)
      throws IOException {
    this.spark = spark;
    this.options = options;
    boolean isPlain = Columns.areOfRecords(given) && !options.asksForTypes();
    Listing listing = firstListing = new Listing(spark, options, !isPlain, given);
    StructType partitions = listing.partitionColumns();
    if (isPlain) {
      schema = data = Columns.RECORDS;
    } else {
      schema = (isComplete ? given : Columns.withPartitions(spark, given, partitions)).asNullable();
      Stream<String> named =
          Arrays.stream(partitioning)
              .flatMap(by -> Arrays.stream(by.references()))
              .map(column -> column.fieldNames()[0]);
      data =
          Columns.without(
              spark,
              schema,
              Stream.concat(named, Arrays.stream(partitions.fieldNames())).toArray(String[]::new));
    }
    isTyped = !Columns.areOfRecords(data) || options.asksForTypes();
    flags =
        (options.asksForTypes() ? Tables.BINDS_HEADER : 0)
            | (options.trimsXml ? Tables.TRIMS_XML : 0)
            | (spark.sessionState().conf().caseSensitiveAnalysis() ? 0 : Tables.FOLDS_CASE)
            | (Columns.holdWholeRecord(data) ? Tables.IS_WHOLE_RECORD : 0);

    Configuration conf =
        isTyped ? options.confOfColumns(spark, listing.files, data) : options.confOfRecords(spark);
    if (isTyped) {
      Settings.setBytes(conf, "types", Columns.asTypes(data).getBytes(UTF_8));
    }
    Rejects.resolveFolder(conf);
    Settings settings = new Settings(conf);
    // Without a file there is no extension to choose the framing that the options may be meant for.
    List<FileStatus> named = listing.files.isEmpty() ? listing.emptyFiles : listing.files;
    if (!named.isEmpty()) {
      settings.check(named);
    }
    hasRejects = settings.text("rejects") != null;
    checksEveryColumn = hasRejects || options.readsOn(spark, data);
    stage = new Stage(spark, conf);
    splits = new Splits(spark, conf, stage);
  }
}

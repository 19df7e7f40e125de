package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import recut.internal.Split;
import recut.internal.Tables;
import recut.internal.Warnings;

/** Infers a schema in one stage. The tasks' evidence, merged in order, is that of one reading. */
final class Inference {
  private Inference() {}

  static StructType schemaOf(SparkSession spark, TableOptions options) throws IOException {
    Listing listing = new Listing(spark, options, true, null);
    List<FileStatus> files = new ArrayList<>(listing.files);
    Configuration conf = options.confOfColumns(spark, files, null);
    if (!files.isEmpty() && TableOptions.isCsvOfSpark(conf)) {
      // Spark takes the columns from the largest file.
      FileStatus largest = Collections.max(files, Comparator.comparingLong(FileStatus::getLen));
      files.add(0, files.remove(files.indexOf(largest)));
    }
    boolean isQuick = files.isEmpty() || options.needsOnlyFirstRow(conf);
    StructType schema = isQuick ? ofFirstRow(conf, files) : ofAllRows(spark, conf, files);
    if (schema.size() == 0) {
      throw new IOException(
          "there is no data in "
              + options.paths
              + " to infer a schema from\n  give a schema, or load the records without options");
    }
    return Columns.withPartitions(spark, schema, listing.partitionColumns());
  }

  /** On the driver, from the first file that has a row. */
  static StructType ofFirstRow(Configuration conf, List<FileStatus> files) throws IOException {
    StructType schema = new StructType();
    for (int i = 0; i < files.size() && schema.size() == 0; i++) {
      schema = schemaOf(conf, files.get(i), Tables.evidence(conf, files.get(i)));
    }
    return schema;
  }

  private static StructType ofAllRows(
      SparkSession spark, Configuration conf, List<FileStatus> files) throws IOException {
    Stage stage = new Stage(spark, conf);
    Splits splits = new Splits(spark, conf, stage);
    List<List<Split>> tasks = splits.pack(files, splits.plan(files, false));
    byte[] evidence = Tables.merge(stage.run(tasks, Splits::hosts, Inference::evidence));
    try (Warnings diverted = stage.warnOnDriver()) {
      return schemaOf(conf, files.get(0), evidence);
    }
  }

  private static StructType schemaOf(Configuration conf, FileStatus file, byte[] evidence)
      throws IOException {
    return (StructType) DataType.fromJson(Tables.sparkSchema(conf, file.getPath(), evidence));
  }

  private static byte[] evidence(Configuration conf, List<Split> task) throws IOException {
    List<byte[]> parts = new ArrayList<>();
    for (Split split : task) {
      parts.add(Tables.evidence(conf, split));
    }
    return Tables.merge(parts);
  }
}

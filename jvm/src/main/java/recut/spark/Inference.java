package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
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
    List<FileStatus> files = listing.files;
    if (files.isEmpty()) {
      throw new IOException("there is no data in " + options.paths + " to infer a schema from");
    }
    Configuration conf = options.toConf(spark, true);
    Stage stage = new Stage(spark, conf);
    Splits splits = new Splits(spark, conf, stage);
    List<List<Split>> tasks = splits.pack(files, splits.plan(files, false));
    byte[] evidence = Tables.merge(stage.run(tasks, Splits::hosts, Inference::evidence));
    try (Warnings diverted = stage.warnOnDriver()) {
      String json = Tables.sparkSchema(conf, files.get(0).getPath(), evidence);
      return Columns.withPartitions(
          spark, (StructType) DataType.fromJson(json), listing.partitionColumns());
    }
  }

  private static byte[] evidence(Configuration conf, List<Split> task) throws IOException {
    List<byte[]> parts = new ArrayList<>();
    for (Split split : task) {
      parts.add(Tables.evidence(conf, split));
    }
    return Tables.merge(parts);
  }
}

package recut.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils$;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionPath;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import recut.internal.Unreadable;
import scala.Tuple2;

/**
 * A table's files and partition directories at one moment. Spark lists them, by its own rules, but
 * files in ordinary subdirectories count too, and the order is the command's.
 */
final class Listing {
  final List<FileStatus> files;

  /** These are not among the files: as in Spark, they are never opened. */
  final List<FileStatus> emptyFiles = new ArrayList<>();

  final PartitioningAwareFileIndex index;

  private final Map<Path, InternalRow> partitions = new HashMap<>();

  /** {@code schema}, if not null, gives the types of the partition columns that it names. */
  Listing(SparkSession spark, TableOptions options, boolean findsPartitions, StructType schema)
      throws IOException {
    this(spark, options, options.paths, findsPartitions, schema);
  }

  /** The table's files now. With ignoreMissingFiles, its paths need no longer exist. */
  static Listing again(RecutTable table) throws IOException {
    Configuration conf = table.stage.conf();
    List<String> paths = new ArrayList<>();
    for (String given : table.options.paths) {
      Path path = new Path(given);
      if (!conf.getBoolean(Unreadable.MISSING, false)
          || ArrayUtils.isNotEmpty(path.getFileSystem(conf).globStatus(path))) {
        paths.add(given);
      }
    }
    boolean hasPartitions = table.schema.size() > table.data.size();
    return new Listing(table.spark, table.options, paths, hasPartitions, table.schema);
  }

  private Listing(
      SparkSession spark,
      TableOptions options,
      List<String> paths,
      boolean findsPartitions,
      StructType schema)
      throws IOException {
    String asked = options.listing.get("recursivefilelookup");
    String skips = FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS;
    String inSession =
        spark.conf().get(skips, spark.sparkContext().hadoopConfiguration().get(skips));
    boolean descends =
        TableOptions.parseSwitch(
            "recursiveFileLookup",
            asked,
            !Boolean.parseBoolean(options.hadoop.getOrDefault(skips, inSession)));

    // Nothing is read through this source. It is the one way to an index that all releases share.
    DataFrameReader reader =
        spark.read().format("binaryFile").options(options.hadoop).options(options.listing);
    if (!findsPartitions) {
      reader.option("recursiveFileLookup", descends);
    } else if (schema != null) {
      reader.schema(CharVarcharUtils$.MODULE$.replaceCharVarcharWithStringInSchema(schema));
    }
    Object plan = reader.load(paths.toArray(new String[0])).queryExecution().analyzed();
    HadoopFsRelation relation = (HadoopFsRelation) ((LogicalRelation) plan).relation();
    index = (PartitioningAwareFileIndex) relation.location();

    for (PartitionPath found :
        Scala.<PartitionPath>list(Scala.call(index.partitionSpec(), "partitions"))) {
      partitions.put(found.path(), found.values());
    }
    List<FileStatus> ofSpark = Scala.list(Scala.call(index, "allFiles"));
    files = inOrder(descends ? allLeaves() : ofSpark);
    if (asked == null && options.isCallOfSpark()) {
      refuseFilesBeyond(new HashSet<>(ofSpark));
    }
  }

  /** Spark's reader leaves them out, and recut's own reads them, so either may be meant. */
  private void refuseFilesBeyond(Set<FileStatus> ofSpark) throws IOException {
    for (FileStatus file : files) {
      if (!ofSpark.contains(file)) {
        throw new IOException(
            file.getPath()
                + " is in a subdirectory, which Spark's reader leaves out\n"
                + "  set option(\"recursiveFileLookup\") to true to read it, or to false");
      }
    }
  }

  private List<FileStatus> allLeaves() {
    return Scala.<Tuple2<Path, FileStatus>>list(index.leafFiles()).stream()
        .map(Tuple2::_2)
        .filter(index::matchPathPattern)
        .collect(Collectors.toList());
  }

  /**
   * Input by input, and within each by name. A file counts once for each input that leads to it.
   */
  private List<FileStatus> inOrder(List<FileStatus> found) {
    List<Path> roots = Scala.list(Scala.call(index, "rootPaths"));
    Map<Path, Map<Text, FileStatus>> byRoot = new HashMap<>();
    roots.forEach(root -> byRoot.put(root, new TreeMap<>()));
    Map<Text, FileStatus> elsewhere = new TreeMap<>(); // a sink's log may spell its paths otherwise
    for (FileStatus file : found) {
      if (file.getLen() == 0) {
        emptyFiles.add(file);
        continue;
      }
      Text key = new Text(file.getPath().toString().replace('/', '\0').getBytes(UTF_8));
      boolean hasRoot = false;
      for (Path above = file.getPath(); above != null; above = above.getParent()) {
        if (byRoot.containsKey(above)) {
          byRoot.get(above).put(key, file);
          hasRoot = true;
        }
      }
      if (!hasRoot) {
        elsewhere.put(key, file);
      }
    }
    List<FileStatus> ordered = new ArrayList<>();
    roots.forEach(root -> ordered.addAll(byRoot.get(root).values()));
    ordered.addAll(elsewhere.values());
    return ordered;
  }

  StructType partitionColumns() {
    return index.partitionSchema();
  }

  /** Null for a file that is in no directory of that column. */
  Object partitionValue(Path file, StructField column) {
    InternalRow values = partitions.get(file.getParent());
    scala.Option<Object> place = partitionColumns().getFieldIndex(column.name());
    return values == null || place.isEmpty()
        ? null
        : values.get((Integer) place.get(), column.dataType());
  }

  /** Leaves out the partitions in which no row can pass the filters. */
  List<FileStatus> filesFor(List<Expression> filters) {
    List<Expression> usable =
        filters.stream().filter(Listing::runsOnDriver).collect(Collectors.toList());
    if (partitions.isEmpty() || usable.isEmpty()) {
      return files;
    }
    Set<Path> kept = new HashSet<>();
    Object none = Scala.seq(Collections.emptyList());
    for (PartitionDirectory directory :
        Scala.<PartitionDirectory>list(Scala.call(index, "listFiles", Scala.seq(usable), none))) {
      Scala.<FileStatusWithMetadata>list(Scala.call(directory, "files"))
          .forEach(file -> kept.add(file.getPath()));
    }
    return files.stream()
        .filter(
            file ->
                kept.contains(file.getPath())
                    || !partitions.containsKey(file.getPath().getParent()))
        .collect(Collectors.toList());
  }

  private static boolean runsOnDriver(Expression filter) {
    return filter.deterministic()
        && !filter.exists(
            part ->
                part instanceof PlanExpression
                    || part instanceof Unevaluable && !(part instanceof Attribute));
  }
}

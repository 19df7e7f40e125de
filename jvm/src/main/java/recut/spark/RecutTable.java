package recut.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.SerializableConfiguration;
import recut.internal.InputFiles;
import recut.internal.Planning;
import recut.internal.Purpose;
import recut.internal.Settings;
import recut.internal.Split;

/**
 * One {@code load}. Its files are listed at once, and planned by the first query that reads them.
 */
final class RecutTable implements SupportsRead {
  static final StructType COLUMNS =
      new StructType()
          .add("value", DataTypes.StringType, false)
          .add("offset", DataTypes.LongType, false)
          .add("file", DataTypes.StringType, false);

  private final SparkSession spark = SparkSession.active();
  private final List<Path> inputs = new ArrayList<>();
  private final List<FileStatus> files;
  private final Planning planning;
  private List<Split> splits;
  private boolean hasOffsets;

  final Broadcast<SerializableConfiguration> conf;

  RecutTable(CaseInsensitiveStringMap options) {
    try {
      Configuration own = spark.sessionState().newHadoopConf();
      // The column offset is an offset, whatever the session sets for input formats.
      own.unset(Settings.PREFIX + "key");
      for (Map.Entry<String, String> option : options.asCaseSensitiveMap().entrySet()) {
        take(option.getKey(), option.getValue(), own);
      }
      JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
      conf = context.broadcast(new SerializableConfiguration(own));
      files = InputFiles.list(own, inputs.toArray(new Path[0]));
      planning = new Planning(own, files, new PlanningStage(context, conf));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** Spark keeps the name path for the input, so the JSON Pointer is recut.path. */
  private void take(String spelled, String value, Configuration own) throws IOException {
    String name = spelled.toLowerCase(Locale.ROOT);
    String option =
        name.startsWith(Settings.PREFIX) ? name.substring(Settings.PREFIX.length()) : name;
    if (name.equals("path")) {
      inputs.add(new Path(value));
    } else if (name.equals("paths")) {
      Arrays.stream(new ObjectMapper().readValue(value, String[].class))
          .map(Path::new)
          .forEach(inputs::add);
    } else if (option.equals("key")) {
      throw new IOException("a table has no key; for line numbers, use the option with=line");
    } else if (option.contains(".")) {
      own.set(spelled, value);
    } else {
      own.set(Settings.PREFIX + option, value);
    }
  }

  /** Offsets in a compressed file take a pass to find, which a query without them may be spared. */
  synchronized List<Split> splits(boolean withOffsets) {
    if (splits == null || withOffsets && !hasOffsets) {
      try {
        long size = usualSplitSize();
        splits = planning.splits(file -> size, withOffsets ? Purpose.OFFSETS : Purpose.RECORDS);
        hasOffsets = planning.foundOffsets();
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
    return splits;
  }

  /**
   * As for Spark's own file sources: small enough to give every core a split, within its limits.
   */
  private long usualSplitSize() {
    long share = storedBytes() / spark.sparkContext().defaultParallelism() + 1;
    long least = spark.sessionState().conf().filesOpenCostInBytes();
    return Math.min(spark.sessionState().conf().filesMaxPartitionBytes(), Math.max(least, share));
  }

  long storedBytes() {
    return files.stream().mapToLong(FileStatus::getLen).sum();
  }

  @Override
  public String name() {
    return "recut " + inputs;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 4.0 still requires it
  public StructType schema() {
    return COLUMNS;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new RecutScan(this);
  }
}

package recut.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import recut.internal.Planning;
import recut.internal.Purpose;
import recut.internal.Settings;
import recut.internal.Split;
import recut.internal.Warnings;

/** Plans a table's splits, keeps the last plan, and packs small files together. */
final class Splits {
  private final SparkSession spark;
  private final Configuration conf;
  private final Stage stage;

  private List<String> versions; // of the files that were planned
  private List<Split> splits;
  private boolean hasOffsets;

  Splits(SparkSession spark, Configuration conf, Stage stage) {
    this.spark = spark;
    this.conf = conf;
    this.stage = stage;
  }

  /** Offsets in a compressed file take a pass to find, which a query without them may be spared. */
  synchronized List<Split> plan(List<FileStatus> files, boolean withOffsets) throws IOException {
    List<String> now =
        files.stream()
            .map(file -> file.getLen() + " " + file.getModificationTime() + " " + file.getPath())
            .collect(Collectors.toList());
    if (!now.equals(versions) || withOffsets && !hasOffsets) {
      try (Warnings diverted = stage.warnOnDriver()) {
        Planning planning =
            new Planning(
                conf,
                files,
                round -> stage.run(round, tasks -> tasks.region.hosts, (c, tasks) -> tasks.run(c)));
        long size = usualSize(files);
        boolean hasRejects = new Settings(conf).text("rejects") != null;
        splits =
            planning.splits(
                file -> hasRejects ? fixedSize(file) : size,
                withOffsets ? Purpose.OFFSETS : Purpose.RECORDS);
        hasOffsets = planning.foundOffsets();
        versions = now;
      }
    }
    return splits;
  }

  /**
   * What each task reads. Spark's own packing would sort by size, and so lose the order of the
   * rows. Two splits of one file stay apart.
   */
  List<List<Split>> pack(List<FileStatus> files, List<Split> chosen) throws IOException {
    if (chosen.isEmpty()) {
      return Collections.emptyList();
    }
    Settings settings = new Settings(conf);
    long most =
        settings.text("split-size") != null ? settings.check(files).splitSize : usualSize(files);
    long openCost = spark.sessionState().conf().filesOpenCostInBytes();
    List<List<Split>> tasks = new ArrayList<>();
    Split last = null;
    long size = 0;
    for (Split split : chosen) {
      if (last == null
          || last.region.path.equals(split.region.path)
          || size + split.region.length > most) {
        tasks.add(new ArrayList<>());
        size = 0;
      }
      tasks.get(tasks.size() - 1).add(split);
      size += split.region.length + openCost;
      last = split;
    }
    return tasks;
  }

  /** Files of rejects are named after their splits, so these must not depend on the cluster. */
  private static long fixedSize(FileStatus file) {
    return Math.min(128 << 20, Math.max(4 << 20, file.getLen() / 64 + 1));
  }

  /** As for Spark's own file sources: small enough to give every core a task, within its limits. */
  private long usualSize(List<FileStatus> files) {
    SQLConf sql = spark.sessionState().conf();
    long openCost = sql.filesOpenCostInBytes();
    int tasks =
        sql.filesMinPartitionNum().isDefined()
            ? (Integer) sql.filesMinPartitionNum().get()
            : spark.sparkContext().defaultParallelism();
    long share = (storedBytes(files) + Math.max(files.size() - 1, 0) * openCost) / tasks + 1;
    return Math.min(sql.filesMaxPartitionBytes(), Math.max(openCost, share));
  }

  static long storedBytes(List<FileStatus> files) {
    return files.stream().mapToLong(FileStatus::getLen).sum();
  }

  static String[] hosts(List<Split> task) {
    Split largest = Collections.max(task, Comparator.comparingLong(split -> split.region.length));
    return Arrays.stream(largest.region.hosts)
        .filter(host -> !host.equals("localhost"))
        .toArray(String[]::new);
  }
}

package recut.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/**
 * Plans a job's files together. Each round of reading that their planners ask for is run on this
 * process's threads if it is small, and on the cluster if it is not.
 */
public final class Planning {
  /** As the usual size of a file's splits, this keeps it whole even if split-size is set. */
  public static final long WHOLE = Long.MAX_VALUE;

  private static final long LARGEST_SHARE = 128 << 20;
  private static final int SHARES_PER_THREAD = 4;

  private final Configuration conf;
  private final List<FileStatus> files;
  private final PlanTasks.Runner cluster;
  private final Settings settings;
  private final Settings.Limits limits;
  private boolean foundOffsets;

  /** Uses MapReduce jobs for the large rounds. */
  public Planning(Configuration conf, List<FileStatus> files) throws IOException {
    this(conf, files, PlanningJob.ifOnCluster(conf));
  }

  public Planning(Configuration conf, List<FileStatus> files, PlanTasks.Runner cluster)
      throws IOException {
    this.conf = conf;
    this.files = files;
    this.cluster = cluster;
    settings = new Settings(conf);
    limits = settings.check(files);
  }

  /** In the order of the files. {@code usualSize} serves unless the option split-size is set. */
  public List<Split> splits(ToLongFunction<FileStatus> usualSize) throws IOException {
    return splits(usualSize, settings.keysAreLines ? Purpose.PLACES : Purpose.OFFSETS);
  }

  /** The same for readers that need less, or more, than the keys of an input format. */
  public List<Split> splits(ToLongFunction<FileStatus> usualSize, Purpose purpose)
      throws IOException {
    List<FilePlan> plans = new ArrayList<>();
    try {
      for (FileStatus file : files) {
        long usual = usualSize.applyAsLong(file);
        long size =
            settings.text("split-size") != null && usual != WHOLE ? limits.splitSize : usual;
        plans.add(FilePlan.forSplits(conf, settings, file, Math.max(size, 1), purpose));
      }
      complete(plans);
      foundOffsets = plans.stream().allMatch(FilePlan::hasOffsets);
      List<Split> splits = new ArrayList<>();
      for (FilePlan plan : plans) {
        settings.tolerate(plan.mismatch());
        plan.addSplits(splits);
      }
      return splits;
    } finally {
      plans.forEach(FilePlan::close);
    }
  }

  /** Whether the last splits that were made have true offsets, needed or not. */
  public boolean foundOffsets() {
    return foundOffsets;
  }

  void complete(List<FilePlan> plans) throws IOException {
    for (long cost; (cost = nextRound(plans)) > 0; ) {
      long share = Math.min(cost / (limits.threads * SHARES_PER_THREAD), LARGEST_SHARE);
      List<PlanTasks> round = new ArrayList<>();
      for (FilePlan plan : plans) {
        plan.addPlanTasks(share, round);
      }
      boolean large = cluster != null && cost > settings.clientLimit && round.size() > 1;
      PlanTasks.Runner runner = large ? cluster : new PlanningThreads(conf, limits.threads);
      Iterator<PlanTasks> done = runner.runAll(round).iterator();
      for (FilePlan plan : plans) {
        while (plan.awaitsResults()) {
          plan.takeResults(done.next());
        }
      }
    }
  }

  private static long nextRound(List<FilePlan> plans) throws IOException {
    long cost = 0;
    for (FilePlan plan : plans) {
      cost += plan.nextRound();
    }
    return cost;
  }
}

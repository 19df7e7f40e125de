package recut.internal;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/** Owns the native planner of one file. One thread uses it. */
final class FilePlan implements Closeable {
  private static final int LARGEST_INDEX = 256 << 20;

  /** A plan task costs about as much as reading this much more, for its seek. */
  private static final int SEEK_COST = 16 << 10;

  private final FileStatus file;
  private final BlockLocation[] blocks;
  private long handle; // 0 for a file that is one split without planning
  private int asked;
  private int returned;

  private FilePlan(Configuration conf, FileStatus file) throws IOException {
    this.file = file;
    blocks = FileRegion.blocksOf(conf, file);
  }

  static FilePlan forSplits(
      Configuration conf, Settings settings, FileStatus file, long splitSize, Purpose purpose)
      throws IOException {
    FilePlan plan = new FilePlan(conf, file);
    if (file.getLen() > splitSize) {
      // A copy into any other file system gets a new time, and its index should still serve.
      boolean local = "file".equals(file.getPath().toUri().getScheme());
      long modified = local ? file.getModificationTime() : -1;
      plan.open(settings, modified, splitSize, purpose, readIndex(conf, file));
    }
    return plan;
  }

  static FilePlan forIndex(Configuration conf, Settings settings, FileStatus file)
      throws IOException {
    FilePlan plan = new FilePlan(conf, file);
    plan.open(settings, timeInIndex(file), 0, Purpose.INDEX, null);
    return plan;
  }

  private static long timeInIndex(FileStatus file) {
    return Math.max(file.getModificationTime(), 0);
  }

  private void open(Settings settings, long modified, long splitSize, Purpose purpose, byte[] index)
      throws IOException {
    byte[] name = Settings.encode(file.getPath());
    handle =
        Native.openPlanner(
            settings.encode(), name, file.getLen(), modified, splitSize, purpose.ordinal(), index);
  }

  static Path indexPath(FileStatus file) {
    return new Path(
        file.getPath().getParent(),
        new Path(null, null, "./." + file.getPath().getName() + ".recut"));
  }

  private static byte[] readIndex(Configuration conf, FileStatus file) {
    Path path = indexPath(file);
    try {
      FileSystem fs = path.getFileSystem(conf);
      byte[] stored = new byte[(int) Math.min(fs.getFileStatus(path).getLen(), LARGEST_INDEX)];
      try (FSDataInputStream in = fs.open(path)) {
        in.readFully(stored);
      }
      return stored;
    } catch (FileNotFoundException e) {
      return null;
    } catch (IOException e) {
      LoggerFactory.getLogger("recut")
          .warn("{}: the index cannot be read and is not used: {}", path, e.toString());
      return null;
    }
  }

  /**
   * Begins the next round, and returns about how many bytes it reads; 0 if the plan is complete.
   */
  long nextRound() throws IOException {
    asked = handle == 0 ? 0 : Native.nextRound(handle);
    returned = 0;
    long cost = 0;
    long[] place = new long[2];
    for (int i = 0; i < asked; i++) {
      Native.planTask(handle, i, place);
      cost += place[1] + SEEK_COST;
    }
    return cost;
  }

  /** Adds this round's plan tasks, in groups that each read about {@code size} bytes. */
  void addPlanTasks(long size, List<PlanTasks> round) throws IOException {
    List<byte[]> group = new ArrayList<>();
    long[] place = new long[2];
    long start = 0;
    long cost = 0;
    for (int i = 0; i < asked; i++) {
      group.add(Native.planTask(handle, i, place));
      start = cost == 0 ? place[0] : start;
      cost += place[1] + SEEK_COST;
      if (cost >= size || i + 1 == asked) {
        FileRegion region = new FileRegion(file, blocks, start, place[0] + place[1] - start);
        round.add(new PlanTasks(region, group.toArray(new byte[0][])));
        group.clear();
        cost = 0;
      }
    }
  }

  boolean awaitsResults() {
    return returned < asked;
  }

  /** Takes the groups back in the order in which they were given out. */
  void takeResults(PlanTasks done) throws IOException {
    for (byte[] planTask : done.items) {
      if (planTask.length == 0) {
        close(); // the one split will give what can be read
      } else if (handle != 0) {
        Native.returnPlanTask(handle, returned, planTask);
      }
      returned++;
    }
  }

  /** As {@link Native#mismatch}. Only a plan that has read the whole file can have one. */
  byte[] mismatch() {
    return handle == 0 ? null : Native.mismatch(handle);
  }

  boolean hasOffsets() {
    return handle == 0 || Native.hasOffsets(handle);
  }

  void addSplits(List<Split> splits) throws IOException {
    int count = handle == 0 ? 0 : Native.splitCount(handle);
    if (count == 0) {
      splits.add(
          new Split(
              new FileRegion(file, blocks, 0, file.getLen()), splits.size(), Split.WHOLE_FILE));
    }
    long[] place = new long[2];
    for (int i = 0; i < count; i++) {
      byte[] cuts = Native.split(handle, i, place);
      splits.add(new Split(new FileRegion(file, blocks, place[0], place[1]), splits.size(), cuts));
    }
  }

  /** Returns null if the last split is damaged. */
  byte[] index(Configuration conf, Settings settings) throws IOException {
    if (Native.splitCount(handle) > 0) {
      return Native.encodeIndex(handle);
    }
    try (OpenFile whole = new OpenFile(conf, settings, file.getPath(), file.getLen(), true)) {
      return whole.indexInOrder(file.getLen(), timeInIndex(file));
    }
  }

  @Override
  public void close() {
    if (handle != 0) {
      Native.closePlanner(handle);
      handle = 0;
    }
  }
}

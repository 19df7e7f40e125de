package recut.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Some of the reading that the planner of a file has asked for: work for one thread or mapper. */
public final class PlanTasks implements Serializable {
  private static final long serialVersionUID = 1;

  /** Runs a round of them somewhere. */
  public interface Runner {
    /** Returns what {@link PlanTasks#run} gave for each, in order. */
    List<PlanTasks> runAll(List<PlanTasks> round) throws IOException;
  }

  public final FileRegion region;
  final byte[][] items;

  PlanTasks(FileRegion region, byte[][] items) {
    this.region = region;
    this.items = items;
  }

  PlanTasks(DataInput in) throws IOException {
    this(new FileRegion(in), new byte[in.readInt()][]);
    for (int i = 0; i < items.length; i++) {
      items[i] = Split.readBytes(in);
    }
  }

  void write(DataOutput out) throws IOException {
    region.write(out);
    out.writeInt(items.length);
    for (byte[] item : items) {
      Split.writeBytes(out, item);
    }
  }

  /** Returns the same plan tasks with their results; empty ones if the file is excused. */
  public PlanTasks run(Configuration conf) throws IOException {
    byte[][] done = new byte[items.length][];
    try (OpenFile file =
        new OpenFile(conf, new Settings(conf), region.path, region.fileSize, true)) {
      for (int i = 0; i < items.length; i++) {
        done[i] = file.runPlanTask(items[i]);
      }
    } catch (IOException e) {
      Unreadable.excuse(conf, e);
      Arrays.fill(done, new byte[0]);
    }
    return new PlanTasks(region, done);
  }
}

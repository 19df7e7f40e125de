package recut.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Some of the reading that the planner of a file has asked for: work for one thread or task. */
public final class Errands implements Serializable {
  private static final long serialVersionUID = 1;

  /** Runs a round of them somewhere. */
  public interface Runner {
    /** Returns what {@link Errands#run} gave for each, in order. */
    List<Errands> runAll(List<Errands> round) throws IOException;
  }

  public final Stretch stretch;
  final byte[][] items;

  Errands(Stretch stretch, byte[][] items) {
    this.stretch = stretch;
    this.items = items;
  }

  Errands(DataInput in) throws IOException {
    this(new Stretch(in), new byte[in.readInt()][]);
    for (int i = 0; i < items.length; i++) {
      items[i] = Split.readBytes(in);
    }
  }

  void write(DataOutput out) throws IOException {
    stretch.write(out);
    out.writeInt(items.length);
    for (byte[] item : items) {
      Split.writeBytes(out, item);
    }
  }

  /** Returns the same errands with their results. */
  public Errands run(Configuration conf) throws IOException {
    byte[][] done = new byte[items.length][];
    try (OpenFile file =
        new OpenFile(conf, new Settings(conf), stretch.path, stretch.fileSize, true)) {
      for (int i = 0; i < items.length; i++) {
        done[i] = file.runErrand(items[i]);
      }
    }
    return new Errands(stretch, done);
  }
}

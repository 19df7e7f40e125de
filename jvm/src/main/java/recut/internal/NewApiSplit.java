package recut.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** A split as {@code org.apache.hadoop.mapreduce} carries it. */
public final class NewApiSplit extends FileSplit {
  private Split split;

  /** For {@link #readFields}. */
  public NewApiSplit() {}

  public NewApiSplit(Split split) {
    super(split.region.path, split.region.start, split.region.length, split.region.hosts);
    this.split = split;
  }

  public static Split unwrap(Configuration conf, InputSplit carried) throws IOException {
    if (carried instanceof NewApiSplit) {
      return ((NewApiSplit) carried).split;
    }
    FileSplit plain = (FileSplit) carried;
    return Split.ofForeign(conf, plain.getPath(), plain.getStart(), plain.getLength());
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    split.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    split = new Split(in);
  }
}

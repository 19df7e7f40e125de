package recut.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import recut.internal.hive.TableOptions;

/** A split as {@code org.apache.hadoop.mapred} carries it. */
public final class OldApiSplit extends FileSplit {
  private Split split;

  /** Null unless it is of a Hive table, whose options a task cannot take from its job. */
  private Map<String, String> tableOptions;

  /** For {@link #readFields}. */
  public OldApiSplit() {}

  public OldApiSplit(Split split, Map<String, String> tableOptions) {
    super(split.region.path, split.region.start, split.region.length, split.region.hosts);
    this.split = split;
    this.tableOptions = tableOptions;
  }

  /** As {@link TableOptions#of}, when the split was planned. */
  public static Map<String, String> tableOptions(Configuration conf, InputSplit carried)
      throws IOException {
    return carried instanceof OldApiSplit
        ? ((OldApiSplit) carried).tableOptions
        : TableOptions.of(conf, ((FileSplit) carried).getPath());
  }

  public static Split unwrap(Configuration conf, InputSplit carried) throws IOException {
    if (carried instanceof OldApiSplit) {
      return ((OldApiSplit) carried).split;
    }
    FileSplit plain = (FileSplit) carried;
    return Split.ofForeign(conf, plain.getPath(), plain.getStart(), plain.getLength());
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    split.write(out);
    out.writeInt(tableOptions == null ? -1 : tableOptions.size());
    if (tableOptions != null) {
      for (Map.Entry<String, String> option : tableOptions.entrySet()) {
        Text.writeString(out, option.getKey());
        Text.writeString(out, option.getValue());
      }
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    split = new Split(in);
    int count = in.readInt();
    tableOptions = count < 0 ? null : new TreeMap<>();
    for (int i = 0; i < count; i++) {
      tableOptions.put(Text.readString(in), Text.readString(in));
    }
  }
}

package recut.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What one task reads, whichever API carries it there. */
public final class Split implements Serializable {
  private static final long serialVersionUID = 1;

  static final byte[] WHOLE_FILE = {};

  public final FileRegion region;

  /** Its place among the job's splits, in the order of the input. */
  public final int ordinal;

  /** The cuts at its ends, as the C library planned them; empty for a whole file. */
  final byte[] cuts;

  Split(FileRegion region, int ordinal, byte[] cuts) {
    this.region = region;
    this.ordinal = ordinal;
    this.cuts = cuts;
  }

  Split(DataInput in) throws IOException {
    this(new FileRegion(in), in.readInt(), readBytes(in));
  }

  void write(DataOutput out) throws IOException {
    region.write(out);
    out.writeInt(ordinal);
    writeBytes(out, cuts);
  }

  static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  /** For a split that something else has made, which is of use only if it is a whole file. */
  static Split ofForeign(Configuration conf, Path path, long start, long length)
      throws IOException {
    FileStatus file = path.getFileSystem(conf).getFileStatus(path);
    if (start != 0 || length != file.getLen()) {
      throw new IOException(
          path
              + ": recut did not plan this split, so it may cut a record\n"
              + "  let RecutInputFormat make the splits; in Hive, give the table the input format"
              + " recut.hive.RecutInputFormat");
    }
    return ofWhole(file);
  }

  static Split ofWhole(FileStatus file) throws IOException {
    return new Split(new FileRegion(file, new BlockLocation[0], 0, file.getLen()), 0, WHOLE_FILE);
  }
}

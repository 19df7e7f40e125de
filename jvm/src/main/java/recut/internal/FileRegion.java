package recut.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** Some bytes of one version of a file, and the hosts that store them. */
public final class FileRegion implements Serializable {
  private static final long serialVersionUID = 1;

  public final Path path;
  public final long start;
  public final long length;
  public final String[] hosts;
  final long fileSize;
  final long modified;

  FileRegion(FileStatus file, BlockLocation[] blocks, long start, long length) throws IOException {
    path = file.getPath();
    fileSize = file.getLen();
    modified = file.getModificationTime();
    this.start = start;
    this.length = length;
    hosts = hostsAt(blocks, start + length / 2);
  }

  FileRegion(DataInput in) throws IOException {
    path = new Path(Text.readString(in));
    fileSize = in.readLong();
    modified = in.readLong();
    start = in.readLong();
    length = in.readLong();
    hosts = WritableUtils.readStringArray(in);
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, path.toString());
    out.writeLong(fileSize);
    out.writeLong(modified);
    out.writeLong(start);
    out.writeLong(length);
    WritableUtils.writeStringArray(out, hosts);
  }

  static BlockLocation[] blocksOf(Configuration conf, FileStatus file) throws IOException {
    return file instanceof LocatedFileStatus
        ? ((LocatedFileStatus) file).getBlockLocations()
        : file.getPath().getFileSystem(conf).getFileBlockLocations(file, 0, file.getLen());
  }

  private static String[] hostsAt(BlockLocation[] blocks, long offset) throws IOException {
    BlockLocation probe = new BlockLocation(null, null, offset, 0);
    int found =
        Arrays.binarySearch(blocks, probe, (a, b) -> Long.compare(a.getOffset(), b.getOffset()));
    int block = found >= 0 ? found : -found - 2;
    return block >= 0 ? blocks[block].getHosts() : new String[0];
  }
}

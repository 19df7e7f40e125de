package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.MD5Hash;

/**
 * One split's file of bad records. Its name follows from all that decides its content, and it takes
 * that name only when complete, so however many attempts read the split it is there once.
 */
final class Rejects implements Closeable {
  private final FileSystem fs;
  private final Path published;
  private final Path staged;
  private OutputStream out;

  Rejects(Configuration conf, Settings settings, Split split) throws IOException {
    DataOutputBuffer identity = new DataOutputBuffer();
    FileRegion region = split.region;
    identity.write(settings.encode());
    identity.write(Settings.encode(region.path));
    for (long number : new long[] {region.fileSize, region.modified, region.start, region.length}) {
      identity.writeLong(number);
    }
    long digest = MD5Hash.digest(identity.getData(), 0, identity.getLength()).halfDigest();
    Path folder = new Path(settings.text("rejects"));
    fs = folder.getFileSystem(conf);
    String name = String.format(Locale.ROOT, "rejects-%07d-%016x.jsonl", split.ordinal, digest);
    published = new Path(folder, name);
    staged = new Path(folder, "_" + UUID.randomUUID());
  }

  /** Returns how many lines these are. */
  int add(byte[] lines) throws IOException {
    if (out == null) {
      out = fs.create(staged, false);
    }
    out.write(lines);
    int count = 0;
    for (byte b : lines) {
      count += b == '\n' ? 1 : 0;
    }
    return count;
  }

  void publish() throws IOException {
    if (out != null) {
      out.close();
      if (!fs.rename(staged, published) && !fs.exists(published)) {
        throw new IOException("cannot rename " + staged + " to " + published);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      IOUtils.closeStream(out);
      out = null;
      fs.delete(staged, false);
    }
  }
}

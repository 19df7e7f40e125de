package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.MD5Hash;

/**
 * One split's file of bad records. Its name follows from all that decides its content, and it takes
 * that name only when complete, so however many attempts read the split it is there once.
 */
public final class Rejects implements Closeable {
  private static final Pattern NAME = Pattern.compile("rejects-[0-9]+-([0-9a-f]{16})[.]jsonl");

  private final FileSystem fs;
  private final Path published;
  private final Path staged;
  private OutputStream out;

  Rejects(Configuration conf, Settings settings, Split split) throws IOException {
    Path folder = new Path(settings.text("rejects"));
    fs = folder.getFileSystem(conf);
    published = pathOf(settings, split);
    staged = new Path(folder, "_" + UUID.randomUUID());
  }

  private static String digestOf(Settings settings, Split split) throws IOException {
    DataOutputBuffer identity = new DataOutputBuffer();
    FileRegion region = split.region;
    identity.write(settings.encode());
    identity.write(Settings.encode(region.path));
    for (long number : new long[] {region.fileSize, region.modified, region.start, region.length}) {
      identity.writeLong(number);
    }
    long digest = MD5Hash.digest(identity.getData(), 0, identity.getLength()).halfDigest();
    return String.format("%016x", digest);
  }

  private static Path pathOf(Settings settings, Split split) throws IOException {
    String digest = digestOf(settings, split);
    String name = String.format(Locale.ROOT, "rejects-%07d-%s.jsonl", split.ordinal, digest);
    return new Path(settings.text("rejects"), name);
  }

  /** Makes a relative folder absolute, since a task has a working directory of its own. */
  public static void resolveFolder(Configuration conf) throws IOException {
    String given = new Settings(conf).text("rejects");
    if (given != null && !given.isEmpty()) {
      Path folder = new Path(given);
      folder = folder.getFileSystem(conf).makeQualified(folder);
      conf.set(Settings.PREFIX + "rejects", folder.toString());
    }
  }

  /**
   * Makes the folder. A split's number changes when files come before it, so what an earlier query
   * wrote under another number is renamed.
   */
  public static void prepareFolder(Configuration conf, List<Split> splits) throws IOException {
    Settings settings = new Settings(conf);
    Path folder = new Path(settings.text("rejects"));
    FileSystem fs = folder.getFileSystem(conf);
    if (!fs.mkdirs(folder)) {
      throw new IOException("cannot make the folder " + folder + " for rejects");
    }
    Map<String, Path> earlier = new HashMap<>();
    for (FileStatus file : fs.listStatus(folder)) {
      Matcher name = NAME.matcher(file.getPath().getName());
      if (name.matches()) {
        earlier.put(name.group(1), file.getPath());
      }
    }
    for (Split split : splits) {
      Path old = earlier.remove(digestOf(settings, split));
      if (old != null && !old.getName().equals(pathOf(settings, split).getName())) {
        rename(fs, old, pathOf(settings, split));
      }
    }
  }

  /** Another attempt or query may have got there first. */
  private static void rename(FileSystem fs, Path from, Path to) throws IOException {
    if (!fs.rename(from, to) && !fs.exists(to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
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
      rename(fs, staged, published);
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

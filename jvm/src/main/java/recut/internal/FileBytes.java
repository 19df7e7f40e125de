package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.functional.FutureIO;

/**
 * A file's bytes for the C library to pull, through Hadoop's file system and codecs. On an object
 * store each seek back is a new request, so the bytes last read are kept and given again.
 */
final class FileBytes implements Closeable {
  private static final int PIECE = 64 * 1024;
  private static final int HEAD = 16;

  /** More than the range that the C library reads before it goes back to a cut in it. */
  private static final int KEPT = 384 * 1024;

  /** Read from C. It is a ring: a byte's index is its offset modulo the length. */
  private final byte[] array;

  private final FSDataInputStream stored;
  private InputStream plain;

  /** The array holds the plain bytes from here to the position. */
  private long oldest;

  /** In the plain bytes; negative after a failed read. */
  private long position;

  /** {@code size} is what the file had when it was listed. */
  FileBytes(Configuration conf, Path file, long size) throws IOException {
    array = new byte[(int) Math.max(PIECE, Math.min(size, KEPT))];
    plain = stored = open(file.getFileSystem(conf), file, size);
    try {
      CompressionCodec codec =
          Native.knowsCodec(Settings.encode(file), head()) ? null : Codecs.ofFile(conf, file);
      if (codec != null) {
        stored.seek(0);
        position = 0;
        plain = Codecs.decompress(codec, stored);
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      IOUtils.closeStream(stored);
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private static FSDataInputStream open(FileSystem fs, Path file, long size) throws IOException {
    FileStatus status = fs.getFileStatus(file);
    // Read to its old length, a longer file would end in the middle of a record.
    if (status.getLen() != size) {
      throw new IOException(
          file
              + ": the file has "
              + (status.getLen() > size ? "grown" : "shrunk")
              + " since it was listed, from "
              + size
              + " to "
              + status.getLen()
              + " bytes\n  run the job again when nothing is changing it; in Spark, load or"
              + " refresh the table first");
    }
    return FutureIO.awaitFuture(
        fs.openFile(file)
            .withFileStatus(status)
            .opt("fs.option.openfile.read.policy", "sequential")
            .opt("fs.s3a.experimental.input.fadvise", "sequential") // before Hadoop 3.3.5
            .build());
  }

  private byte[] head() throws IOException {
    int length = 0;
    for (int got = 1; got > 0 && length < HEAD; length += got) {
      got = fill(length, HEAD - length);
    }
    return Arrays.copyOf(array, length);
  }

  /** By one of Hadoop's codecs. Otherwise these are the stored bytes. */
  boolean isDecompressed() {
    return plain != stored;
  }

  /** How far the stored file has been read. */
  long storedPosition() throws IOException {
    return isDecompressed() ? stored.getPos() : Math.max(position, 0);
  }

  /**
   * Called from C. Has the array hold bytes from {@code offset} on, and returns how many; 0 at the
   * end. They do not wrap around. Decompressed bytes are asked for in order.
   */
  private int fill(long offset, int wanted) throws IOException {
    int begin = (int) (offset % array.length);
    int most = Math.min(wanted, array.length - begin);
    if (oldest <= offset && offset < position) {
      return (int) Math.min(most, position - offset);
    }
    boolean jumps = offset != position;
    position = -1;
    if (jumps && !isDecompressed()) {
      stored.seek(offset);
    }
    int length = read(begin, Math.min(most, PIECE));
    position = offset + length;
    oldest = Math.max(jumps ? offset : oldest, position - array.length);
    return length;
  }

  private int read(int begin, int most) throws IOException {
    try {
      int got;
      do {
        got = plain.read(array, begin, most);
      } while (got == 0);
      return Math.max(got, 0);
    } catch (InternalError | LinkageError e) {
      // So Hadoop's native codecs report damage, or a missing library. The caller names the file.
      throw new IOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    plain.close();
  }
}

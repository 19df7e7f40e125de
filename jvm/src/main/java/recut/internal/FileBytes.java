package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** A file's bytes for the C library to pull, through Hadoop's file system and codecs. */
final class FileBytes implements Closeable {
  private static final int PIECE = 64 * 1024;
  private static final int HEAD = 16;

  /** Read from C. */
  private final byte[] array = new byte[PIECE];

  private final FSDataInputStream stored;
  private InputStream plain;

  /** In the plain bytes; negative after a failed read. */
  private long position;

  FileBytes(Configuration conf, Path file) throws IOException {
    plain = stored = file.getFileSystem(conf).open(file);
    try {
      String compression = Native.compressionOf(array, fill(0, HEAD));
      stored.seek(0);
      position = 0;
      plain = Codecs.decompress(conf, file, compression, stored);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(stored);
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  boolean isCompressed() {
    return plain != stored;
  }

  /** How far the stored file has been read. */
  long storedPosition() throws IOException {
    return isCompressed() ? stored.getPos() : Math.max(position, 0);
  }

  /**
   * Called from C. Puts the bytes at {@code offset} in the array and returns how many; 0 at the
   * end. A compressed file is asked for them in order.
   */
  private int fill(long offset, int wanted) throws IOException {
    if (offset != position && !isCompressed()) {
      stored.seek(offset);
    }
    position = -1;
    int most = Math.min(wanted, PIECE);
    int length = 0;
    int got;
    do {
      got = plain.read(array, length, most - length);
      length += Math.max(got, 0);
    } while (got >= 0 && length < Math.min(most, isCompressed() ? 1 : HEAD));
    position = offset + length;
    return length;
  }

  @Override
  public void close() throws IOException {
    plain.close();
  }
}

package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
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
      if (!Native.knowsCodec(Settings.encode(file), Arrays.copyOf(array, fill(0, HEAD)))) {
        stored.seek(0);
        position = 0;
        plain = Codecs.decompress(conf, file, stored);
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      IOUtils.closeStream(stored);
      throw new IOException(file + ": " + e.getMessage(), e);
    }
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
   * Called from C. Puts the bytes at {@code offset} in the array and returns how many; 0 at the
   * end. Decompressed bytes are asked for in order.
   */
  private int fill(long offset, int wanted) throws IOException {
    if (offset != position && !isDecompressed()) {
      stored.seek(offset);
    }
    position = -1;
    int most = Math.min(wanted, PIECE);
    int length = 0;
    int got;
    do {
      got = plain.read(array, length, most - length);
      length += Math.max(got, 0);
    } while (got >= 0 && length < Math.min(most, isDecompressed() ? 1 : HEAD));
    position = offset + length;
    return length;
  }

  @Override
  public void close() throws IOException {
    plain.close();
  }
}

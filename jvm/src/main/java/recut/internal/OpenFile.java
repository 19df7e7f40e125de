package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Owns a file's stream and its native reader. Any thread may close it, and more than once. */
final class OpenFile implements Closeable {
  private final Path path;
  private final FileBytes bytes;
  private long handle;

  OpenFile(Configuration conf, Settings settings, Path path, long size, boolean forPlanTasks)
      throws IOException {
    this.path = path;
    bytes = new FileBytes(conf, path, size);
    try {
      long knownSize = bytes.isDecompressed() ? -1 : size;
      handle =
          Native.openFile(settings.encode(), Settings.encode(path), bytes, knownSize, forPlanTasks);
    } finally {
      if (handle == 0) {
        IOUtils.closeStream(bytes);
      }
    }
  }

  private long handle() throws IOException {
    if (handle == 0) {
      throw new IOException(path + ": the reader is closed");
    }
    return handle;
  }

  synchronized void enterSplit(byte[] split) throws IOException {
    Native.enterSplit(handle(), split);
  }

  synchronized byte[] runPlanTask(byte[] planTask) throws IOException {
    return Native.runPlanTask(handle(), planTask);
  }

  synchronized byte[] indexInOrder(long size, long modified) throws IOException {
    return Native.indexInOrder(handle(), size, modified);
  }

  synchronized byte[] heading() throws IOException {
    return Native.heading(handle());
  }

  synchronized void beginTable(byte[] wanted, int flags) throws IOException {
    Native.beginTable(handle(), wanted, flags);
  }

  synchronized byte[] evidence() throws IOException {
    return Native.evidence(handle());
  }

  synchronized boolean nextBatch(boolean keysAreLines, Batch batch) throws IOException {
    return Native.nextBatch(handle(), keysAreLines, batch);
  }

  synchronized byte[] mismatch() throws IOException {
    return Native.mismatch(handle());
  }

  synchronized long storedPosition() throws IOException {
    return bytes.storedPosition();
  }

  @Override
  public synchronized void close() throws IOException {
    if (handle != 0) {
      Native.closeFile(handle);
      handle = 0;
      bytes.close();
    }
  }
}

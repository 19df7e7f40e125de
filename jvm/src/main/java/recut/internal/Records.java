package recut.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;

/** The records of one split, to be taken either one by one or batch by batch. */
public final class Records implements Closeable {
  public static final String COUNTER_GROUP = "recut";
  public static final String REJECTED_COUNTER = "Rejected records";
  private static final String UNMATCHED_COUNTER = "Files that the framing never matched";

  private final Configuration conf;
  private final FileRegion region;
  private final Settings settings;
  private final Rejects rejects; // null unless bad records are set aside
  private final LongConsumer onRejects;
  private final Runnable onUnmatched;
  final OpenFile file; // null if it cannot be opened, and that is excused
  private final Batch batch = new Batch();
  private int current;
  private boolean ended;
  private volatile long position;

  /** {@code onRejects} is told how many more bad records have been set aside. */
  public Records(Configuration conf, Split split, LongConsumer onRejects) throws IOException {
    this(conf, split, onRejects, () -> {});
  }

  /** For a Hadoop task. {@code count} adds to a named counter of the {@link #COUNTER_GROUP}. */
  public static Records counted(Configuration conf, Split split, ObjLongConsumer<String> count)
      throws IOException {
    return new Records(
        conf,
        split,
        rejected -> count.accept(REJECTED_COUNTER, rejected),
        () -> count.accept(UNMATCHED_COUNTER, 1));
  }

  private Records(Configuration conf, Split split, LongConsumer onRejects, Runnable onUnmatched)
      throws IOException {
    settings = new Settings(conf);
    this.onRejects = onRejects;
    this.onUnmatched = onUnmatched;
    region = split.region;
    position = region.start;
    rejects = settings.text("rejects") != null ? new Rejects(conf, settings, split) : null;
    this.conf = conf;
    OpenFile opened = null;
    try {
      opened = new OpenFile(conf, settings, region.path, region.fileSize, false);
      if (split.cuts.length > 0) {
        opened.enterSplit(split.cuts);
      }
    } catch (IOException e) {
      IOUtils.closeStream(opened);
      Unreadable.excuse(conf, e);
      opened = null;
      ended = true;
    }
    file = opened;
  }

  /** Moves to the next record; false at the end. */
  public boolean next() throws IOException {
    return ++current < batch.count || nextBatch();
  }

  public long key() {
    return batch.keys[current];
  }

  /** Holds the value, from {@link #begin}, until the next move. */
  public byte[] bytes() {
    return batch.bytes;
  }

  public int begin() {
    return batch.bounds[2 * current];
  }

  public int length() {
    return batch.bounds[2 * current + 1] - begin();
  }

  /** Moves to the first record of the next batch that has one; false at the end. */
  public boolean nextBatch() throws IOException {
    current = 0;
    batch.count = 0;
    while (batch.count == 0 && !ended) {
      if (!readBatch()) {
        finish();
      } else if (batch.rejects.length > 0) {
        onRejects.accept(rejects.add(batch.rejects));
      }
      position = file.storedPosition();
    }
    return !ended;
  }

  private boolean readBatch() throws IOException {
    try {
      return file.nextBatch(settings.keysAreLines, batch);
    } catch (IOException e) {
      Unreadable.excuse(conf, e);
      batch.count = 0;
      return false;
    }
  }

  private void finish() throws IOException {
    if (settings.tolerate(file.mismatch())) {
      onUnmatched.run();
    }
    if (rejects != null) {
      rejects.publish();
    }
    ended = true;
  }

  public Batch batch() {
    return batch;
  }

  /** What an output starts with, such as a CSV header. The settings must name a form. */
  public byte[] heading() throws IOException {
    return file.heading();
  }

  /** In the stored file. Any thread may ask. */
  public long position() {
    return Math.max(region.start, Math.min(position, region.start + region.length));
  }

  public float progress() {
    return region.length == 0 ? 1 : (float) (position() - region.start) / region.length;
  }

  /** Moving on afterwards is an error. */
  @Override
  public void close() throws IOException {
    batch.count = 0;
    ended = false;
    try {
      if (file != null) {
        file.close();
      }
    } finally {
      if (rejects != null) {
        rejects.close();
      }
    }
  }
}

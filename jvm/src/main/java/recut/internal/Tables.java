package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** The C library's typed columns, and the inference of their types. */
public final class Tables {
  // As in table.h.
  private static final int OBSERVES = 1;
  public static final int BINDS_HEADER = 2;
  public static final int TRIMS_XML = 4;
  public static final int FOLDS_CASE = 8;
  public static final int IS_WHOLE_RECORD = 16;

  private Tables() {}

  /**
   * Makes the bytes of each batch hold columns. {@code wanted} has a 0 or 1 for each column of the
   * option {@code types}. A failure closes the records.
   */
  public static void begin(Records records, byte[] wanted, int flags) throws IOException {
    try {
      if (records.file != null) {
        records.file.beginTable(wanted, flags);
      }
    } catch (IOException e) {
      IOUtils.closeStream(records);
      throw e;
    }
  }

  /** Reads a split, and returns what its values allow each column to be. */
  public static byte[] evidence(Configuration conf, Split split) throws IOException {
    try (Records records = new Records(conf, split, count -> {})) {
      begin(records, new byte[0], OBSERVES);
      records.nextBatch(); // it gives a row only once it has seen enough
      return records.file != null ? records.file.evidence() : merge(Collections.emptyList());
    }
  }

  /** For a schema that the start of a file settles. */
  public static byte[] evidence(Configuration conf, FileStatus file) throws IOException {
    return evidence(conf, Split.ofWhole(file));
  }

  /** The name of the framing that the file's name chooses. */
  public static String framingOf(Path file) throws IOException {
    return new String(Native.framingOf(Settings.encode(file)), UTF_8);
  }

  /** By its first visible byte of ASCII. */
  public static boolean startsLikeJson(Configuration conf, FileStatus file) throws IOException {
    Map<String, String> options = new HashMap<>();
    options.put("bytes", "1");
    options.put("quiet", "true");
    try (Records bytes =
        new Records(Settings.replace(conf, options), Split.ofWhole(file), n -> {})) {
      while (bytes.next()) {
        byte first = bytes.bytes()[bytes.begin()];
        if (first > ' ') {
          return first == '{' || first == '[';
        }
      }
    }
    return false;
  }

  /** The parts are in the order of the input. */
  public static byte[] merge(List<byte[]> evidence) throws IOException {
    return Native.mergeEvidence(evidence.toArray(new byte[0][]));
  }

  /** In Spark's JSON. The name of any of the files chooses the framing, if the settings do not. */
  public static String sparkSchema(Configuration conf, Path file, byte[] evidence)
      throws IOException {
    byte[] json = Native.sparkSchema(new Settings(conf).encode(), Settings.encode(file), evidence);
    return new String(json, UTF_8);
  }
}

package recut.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.AccessControlException;

/** The failures that Spark's settings excuse. A bad record or a wrong option is not among them. */
public final class Unreadable {
  public static final String CORRUPT = "spark.sql.files.ignoreCorruptFiles";
  public static final String MISSING = "spark.sql.files.ignoreMissingFiles";

  private Unreadable() {}

  /** Takes a failure to open or read a file. Warns of it if it is excused, and else throws it. */
  static void excuse(Configuration conf, IOException failure) throws IOException {
    // A failure of Hadoop's file system or codec is the cause of the library's.
    boolean isCorrupt = failure instanceof StreamCorruptedException || failure.getCause() != null;
    boolean isMissing = false;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      isMissing |= cause instanceof FileNotFoundException;
      isCorrupt &=
          !(cause instanceof AccessControlException)
              && !cause.getClass().getSimpleName().equals("BlockMissingException");
    }
    String setting = isMissing ? MISSING : CORRUPT;
    if (!(isMissing || isCorrupt) || !conf.getBoolean(setting, false)) {
      throw failure;
    }
    Warnings.give(failure.getMessage() + "\n  what cannot be read is left out, by " + setting);
  }
}

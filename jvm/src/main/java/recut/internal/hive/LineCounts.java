package recut.internal.hive;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import recut.internal.Settings;

/**
 * A table's {@code skip.header.line.count} and {@code skip.footer.line.count}. Spark never applies
 * them, and Hive 4 does only for its own input format. An older Hive applies them to each split.
 */
public final class LineCounts {
  public static final String HEADER = "skip.header.line.count";
  public static final String FOOTER = "skip.footer.line.count";

  // Entries among a table's options that are for the input format, not for the library.
  private static final String ROWS_TO_DROP = "hive.rows-to-drop";
  private static final String KEEPS_WHOLE = "hive.keeps-whole";

  private LineCounts() {}

  public static int count(Map<?, ?> properties, String name) throws IOException {
    Object value = properties.get(name);
    try {
      return value == null ? 0 : Math.max(Integer.parseInt(value.toString().trim()), 0);
    } catch (NumberFormatException e) {
      throw new IOException(name + " takes a whole number, not '" + value + "'", e);
    }
  }

  /** Changes the options so that what is counted is dropped once, even if they describe it too. */
  static void addTo(
      Map<String, String> options, Map<?, ?> properties, Path file, boolean isLeftToUs)
      throws IOException {
    int header = count(properties, HEADER);
    int footer = count(properties, FOOTER);
    if (header > 0 && !options.containsKey("header") && takesHeaderFalse(options, file)) {
      options.put("header", "false");
    }
    if (!isLeftToUs) {
      if (header > 0 || footer > 0) {
        options.put(KEEPS_WHOLE, "true");
      }
      return;
    }
    if (footer > count(options, "footer")) {
      options.put("footer", Integer.toString(footer));
    }
    int skip = count(options, "skip");
    boolean hasNames = Boolean.parseBoolean(options.get("header"));
    int more = header - skip - (hasNames ? 1 : 0);
    boolean isDelimited =
        options.containsKey("record-delimiter") || options.containsKey(Settings.HADOOP_DELIMITER);
    if (more > 0 && isDelimited && !hasNames) {
      // Here the delimiter ends what Hive calls a line. Only one row is sure to be in the first
      // split.
      options.put(ROWS_TO_DROP, Integer.toString(more));
      if (header > 1) {
        options.put(KEEPS_WHOLE, "true");
      }
    } else if (more > 0) {
      options.put("skip", Integer.toString(skip + more));
    }
  }

  /** A framing without rows refuses the option, and takes no header in any case. */
  private static boolean takesHeaderFalse(Map<String, String> options, Path file) {
    Configuration conf = Settings.replace(new Configuration(false), options);
    conf.set(Settings.PREFIX + "header", "false");
    try {
      new Settings(conf).check(Collections.singletonList(new FileStatus(0, false, 0, 0, 0, file)));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** From the start of each file. */
  public static int rowsToDrop(Map<String, String> table) throws IOException {
    return table == null ? 0 : count(table, ROWS_TO_DROP);
  }

  public static boolean keepFilesWhole(Map<String, String> table) {
    return table != null && table.containsKey(KEEPS_WHOLE);
  }

  public static Map<String, String> forLibrary(Map<String, String> table) {
    Map<String, String> options = new TreeMap<>(table);
    options.remove(ROWS_TO_DROP);
    options.remove(KEEPS_WHOLE);
    return options;
  }
}

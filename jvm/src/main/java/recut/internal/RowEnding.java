package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** Ends the rows of a delimited table so that each is read back as one record. For one thread. */
public final class RowEnding {
  /** The options that leave a record as it was written. */
  private static final List<String> HARMLESS =
      Arrays.asList(
          Settings.HADOOP_DELIMITER,
          "record-delimiter",
          "exact",
          "header",
          "sep",
          "null",
          "columns",
          "max-record",
          "rejects",
          "max-rejects",
          "split-size",
          "jobs",
          "client-limit",
          "key",
          "unmatched",
          "quiet");

  public final boolean hasHeader;

  private final String table;
  private final byte[] delimiter;
  private final byte[] separator;
  private final boolean isExact;
  private final Text ended = new Text();

  public RowEnding(String table, Map<String, String> options) throws IOException {
    this.table = table;
    for (String name : options.keySet()) {
      if (!HARMLESS.contains(name)) {
        throw new IOException(
            table + ": rows cannot be written to a table with " + Settings.PREFIX + name);
      }
    }
    byte[] settings = new Settings(Settings.replace(new Configuration(false), options)).encode();
    delimiter = valueOf(settings, "record-delimiter");
    separator = valueOf(settings, "sep");
    isExact = valueOf(settings, "exact").length > 0;
    hasHeader = valueOf(settings, "header").length > 0;
    if (delimiter.length == 0) {
      throw new IOException(
          table + ": to write rows, give the table the property recut.record-delimiter");
    }
  }

  private static byte[] valueOf(byte[] settings, String name) throws IOException {
    return Native.optionValue(settings, name.getBytes(UTF_8));
  }

  public byte lastByte() {
    return delimiter[delimiter.length - 1];
  }

  public Text header(String[] names) {
    Text header = new Text(names[0]);
    for (int i = 1; i < names.length; i++) {
      byte[] name = names[i].getBytes(UTF_8);
      header.append(separator, 0, separator.length);
      header.append(name, 0, name.length);
    }
    return header;
  }

  /** The row and its delimiter, less the {@link #lastByte}. The next call overwrites it. */
  public Text allButLastByte(Text row) throws IOException {
    ended.set(row);
    ended.append(delimiter, 0, delimiter.length);
    int found = Native.findDelimiter(delimiter, isExact, ended.getBytes(), ended.getLength());
    if (found != row.getLength()) {
      throw new IOException(
          table
              + ": a row would be read back cut short, since the record delimiter matches at its"
              + " byte "
              + found
              + "\n  change the value, or give the table another delimiter");
    }
    ended.set(ended.getBytes(), 0, ended.getLength() - 1);
    return ended;
  }
}

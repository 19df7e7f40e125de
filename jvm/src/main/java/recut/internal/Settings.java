package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A job's {@code recut.NAME} properties. All but two are the C library's to parse. */
public final class Settings {
  public static final String PREFIX = "recut.";

  private static final String EMPTY = "''";
  private static final String HADOOP_DELIMITER = "textinputformat.record.delimiter";
  private static final String EXACT_PREFIX = "recut-bytes.";
  private static final long USUAL_CLIENT_LIMIT = 1L << 30;

  private final Map<String, byte[]> options = new TreeMap<>();

  final boolean keysAreLines;

  /** The most bytes that the submitting process reads itself in one round of planning. */
  final long clientLimit;

  public Settings(Configuration conf) throws IOException {
    for (Map.Entry<String, String> property : conf) {
      String name = property.getKey();
      if (name.startsWith(PREFIX)) {
        String value = conf.get(name);
        options.put(name.substring(PREFIX.length()), utf8(EMPTY.equals(value) ? "" : value));
      }
    }
    conf.getPropsWithPrefix(EXACT_PREFIX)
        .forEach(
            (name, value) -> options.put(name, Base64.getDecoder().decode(value.substring(1))));
    String delimiter = conf.get(HADOOP_DELIMITER);
    if (delimiter != null) {
      options.put(HADOOP_DELIMITER, escaped(delimiter));
    }
    keysAreLines = parseKey(text("key"));
    clientLimit = parseClientLimit(conf);
    options.remove("key");
    options.remove("client-limit");
  }

  /**
   * Sets an option to any bytes. A plain property would lose those that XML cannot hold, and have
   * {@code ${NAME}} replaced.
   */
  public static void setBytes(Configuration conf, String name, byte[] value) {
    // The mark keeps an empty value from being dropped.
    conf.set(EXACT_PREFIX + name, ":" + Base64.getEncoder().encodeToString(value));
  }

  /** Returns null if the option is not set. */
  public byte[] bytes(String name) {
    return options.get(name);
  }

  /** Returns null if the option is not set. */
  public String text(String name) {
    return options.containsKey(name) ? new String(options.get(name), UTF_8) : null;
  }

  /** Checks that the options fit each other and these files. */
  public Limits check(List<FileStatus> files) throws IOException {
    ByteArrayOutputStream names = new ByteArrayOutputStream();
    for (FileStatus file : files) {
      names.write(encode(file.getPath()));
    }
    long[] values = new long[3];
    Native.checkSettings(encode(), names.toByteArray(), values);
    return new Limits(values);
  }

  byte[] encode() throws IOException {
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    for (Map.Entry<String, byte[]> option : options.entrySet()) {
      for (byte[] part : new byte[][] {utf8(option.getKey()), option.getValue()}) {
        if (new String(part, UTF_8).indexOf('\0') >= 0) {
          throw new IOException(PREFIX + option.getKey() + " holds a NUL; write it as \\0");
        }
        encoded.write(part);
        encoded.write(0);
      }
    }
    return encoded.toByteArray();
  }

  static byte[] encode(Path file) {
    return utf8(file + "\0");
  }

  private static boolean parseKey(String key) throws IOException {
    if (key != null && !key.equals("offset") && !key.equals("line")) {
      throw new IOException(PREFIX + "key is either offset or line");
    }
    return "line".equals(key);
  }

  private static long parseClientLimit(Configuration conf) throws IOException {
    try {
      return conf.getLongBytes(PREFIX + "client-limit", USUAL_CLIENT_LIMIT);
    } catch (IllegalArgumentException e) {
      throw new IOException(PREFIX + "client-limit takes a size, such as 512M", e);
    }
  }

  private static byte[] escaped(String literal) {
    StringBuilder spelled = new StringBuilder();
    for (byte b : utf8(literal)) {
      spelled.append(String.format("\\x%02x", b));
    }
    return utf8(spelled.toString());
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  /** The values that Java needs too, as the C library has read them. */
  public static final class Limits {
    public final long splitSize;
    public final long maxRecord;
    final int threads;

    private Limits(long[] values) {
      splitSize = values[0];
      maxRecord = values[1];
      threads = values[2] != 0 ? (int) values[2] : Runtime.getRuntime().availableProcessors();
    }
  }
}
